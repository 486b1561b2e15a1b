package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Interop;

class DemoServeTest {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    @TempDir
    static Path folder;

    private static Thread command;
    private static String sp;
    private static String idp;
    private static String hub;
    private static Chromium browser;

    @BeforeAll
    static void serve() throws IOException {
        PipedInputStream printed = new PipedInputStream();
        PrintStream out = new PrintStream(new PipedOutputStream(printed), true, UTF_8);
        command = new Thread(() ->
                Main.run("demo --serve --mode composite --json".split(" "), InputStream.nullInputStream(), out, out));
        command.start();
        JsonObject report = JsonParser.parseString(new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine())
                .getAsJsonObject();
        assertThat(report.get("message")).isNull();
        sp = report.get("sp").getAsString();
        idp = report.get("idp").getAsString();
        hub = report.get("hub").getAsString();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        command.interrupt();
        command.join();
        if (browser != null) {
            browser.close();
        }
    }

    private static void logIn(String mode, String name) throws IOException {
        goToIdp(mode, name);
        browser.click("#authenticate");
    }

    private static void openHome() throws IOException {
        if (browser == null) {
            browser = new Chromium(folder);
        }
        browser.open(sp);
    }

    private static void goToIdp(String mode, String name) throws IOException {
        openHome();
        browser.click("input[value=" + mode + "]");
        browser.click("#login");
        browser.awaitText("Who are you?");
        assertThat(browser.evaluate("location.hostname")).isEqualTo("localhost");
        browser.type("#name", name);
    }

    /** Does what the browser does on a double click: it sends the button's form, drops the reply, and sends it again. */
    private static void doubleClick(String button) {
        browser.evaluate("""
                (form => fetch(form.action, {method: 'POST', redirect: 'manual', body: new URLSearchParams(new FormData(form))}))
                (document.querySelector('%s').form)""".formatted(button));
        browser.click(button);
    }

    @Test
    @Interop
    void theBrowsersPasskeyLogsInUntilItsUserHasAStrongerOne() throws IOException {
        String name = "<i>Renée</i>";
        goToIdp("separate", name);
        browser.addAuthenticator();
        browser.click("#use-passkey");
        browser.awaitText("No passkey was used. You cancelled, the time ran out, or this browser has no passkey");
        browser.evaluate("[1, 2].forEach(() => document.querySelector('#create-passkey').click())");
        String protection = Edits.find(browser.awaitText("passkey is registered"), "The passkey is ([a-z-]+)");
        browser.reload();
        assertThat(browser.evaluate("document.querySelector('#name').value")).isEqualTo(name);
        browser.assertAccessible();
        browser.click("#create-passkey");
        browser.awaitText("has a passkey for that name already");
        browser.click("#use-passkey");
        assertThat(browser.awaitText("Logged in as " + name))
                .contains(
                        "Signature\nhybrid", "The passkey is " + protection, "urn:pqtrust:ac:1:passkey:" + protection);

        goToIdp("pure", name);
        browser.click("#software-passkey");
        assertThat(browser.awaitText("The passkey is hybrid (mldsa44-es256): a forger must break both"))
                .contains("Logged in as " + name, "urn:pqtrust:ac:1:passkey:hybrid");
        goToIdp("pure", name);
        browser.click("#use-passkey");
        // A later Chromium may make a post-quantum passkey, which stays good.
        browser.awaitText(protection.equals("classical") ? "too weak for this name" : "passkey:" + protection);
    }

    @Test
    @Interop
    void backAndReloadEndInALoginOrAnExplanation() throws IOException {
        goToIdp("pure", "ann");
        browser.back();
        browser.awaitText("Log in with this mode");
        browser.click("#login");
        browser.awaitText("Who are you?");
        browser.reload();
        browser.type("#name", "  ");
        browser.click("#authenticate");
        browser.awaitText("That name will not do");
        browser.type("#name", "ann");
        browser.click("#authenticate");
        browser.awaitText("Logged in as ann");
        browser.reload();
        browser.awaitText("Logged in as ann");
        browser.back();
        browser.awaitText("This login is finished");
        browser.click("#start");
        browser.awaitText("Logged in as ann");
    }

    @Test
    @Interop
    void withoutScriptEveryPageCanBeGoneBackTo() throws IOException {
        openHome();
        browser.disableScript();
        try {
            browser.click("#login");
            carryOn();
            browser.awaitText("need JavaScript");
            browser.back();
            carryOn();
            browser.type("#name", "ben");
            browser.click("#authenticate");
            carryOn();
            browser.awaitText("Logged in as ben");
            browser.back();
            carryOn();
            browser.awaitText("Logged in as ben");
            browser.click("#logout");
            carryOn();
            carryOn();
            browser.awaitText("has confirmed it");
            browser.back();
            carryOn();
            browser.awaitText("This step is already done");
        } finally {
            browser.enableScript();
        }
    }

    /** Clicks through the page that carries a SAML message to the other party. */
    private static void carryOn() {
        browser.awaitText("Continue");
        browser.click("button");
    }

    @Test
    @Interop
    void twoTabsEachFinishTheirLoginDespiteDoubleClicks() throws IOException {
        goToIdp("pure", "first");
        String first = browser.tab();
        browser.newTab();
        openHome();
        doubleClick("#login");
        browser.awaitText("Who are you?");
        browser.type("#name", "second");
        doubleClick("#authenticate");
        browser.awaitText("Logged in as second");
        browser.switchTo(first);
        browser.click("#authenticate");
        browser.awaitText("Logged in as first");
        doubleClick("#logout");
        browser.awaitText("has confirmed it");
    }

    @Test
    @Interop
    void aLostCookieIsExplainedAndTheStartPageIsOffered() throws IOException {
        goToIdp("pure", "cleo");
        browser.deleteCookies();
        browser.click("#authenticate");
        browser.awaitText("lost the demo's cookie");
        browser.assertAccessible();
        browser.click("#start");
        browser.awaitText("You are not logged in");
        browser.assertAccessible();
    }

    @ParameterizedTest
    @CsvSource({
        "university,Lattice University,post-quantum",
        "institute,Two Keys Institute,hybrid",
        "college,Old Town College,classical"
    })
    @Interop
    void aLoginThroughTheHubShowsItsWeakestStep(String path, String organisation, String weakest) throws IOException {
        openHome();
        browser.click("#hub-login");
        browser.awaitText(organisation);
        assertThat(browser.evaluate("location.origin")).isEqualTo(hub);
        choose(path);
        assertThat(browser.awaitText("Who are you?")).contains(organisation);
        browser.type("#name", "dana");
        browser.click("#software-passkey");
        assertThat(browser.awaitText("Logged in as dana"))
                .contains("weakest step as " + weakest, "Signature\nhybrid", "The passkey is hybrid");
        if (weakest.equals("classical")) {
            browser.evaluate("document.querySelector('details').open = true");
            browser.assertAccessible();
        }
        browser.click("#logout");
        browser.awaitText("The hub has confirmed it");
    }

    @Test
    @Interop
    void backLeadsToTheHubsChoiceAgain() throws IOException {
        openHome();
        browser.click("#hub-login");
        choose("college");
        browser.awaitText("Who are you?");
        browser.back();
        browser.reload();
        choose("university");
        browser.awaitText("Who are you?");
        browser.click("#authenticate");
        browser.awaitText("weakest step as post-quantum");
    }

    private static void choose(String path) {
        browser.awaitText("Two Keys Institute");
        browser.click("button[name=idp][value='" + idp + "/" + path + "']");
    }

    private static HttpResponse<String> send(String url, String form, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
        if (form != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(form));
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Posts the hidden fields of a page, followed by {@code more}. */
    private static HttpResponse<String> submit(String url, HttpResponse<String> page, String more, String... headers) {
        String fields = Jsoup.parse(page.body()).select("input[type=hidden]").stream()
                .map(field -> field.attr("name") + "=" + URLEncoder.encode(field.val(), UTF_8))
                .collect(Collectors.joining("&"));
        return send(url, fields + more, headers);
    }

    private static void assertRefusal(Reason reason, HttpResponse<String> page) {
        assertThat(page.statusCode()).isEqualTo(403);
        assertThat(page.body()).contains("That request was refused", "Back to the start page", reason + ": ");
    }

    @ParameterizedTest
    @CsvSource({"pure,post-quantum", "composite,hybrid", "separate,hybrid", "classical,classical"})
    @Interop
    void aPersonLogsInAndOutAndSeesEachMessage(String mode, String protection) throws IOException {
        String name = "<b>Zoë</b> & " + mode;
        logIn(mode, name);
        assertThat(browser.awaitText("Logged in as " + name))
                .contains("Mode\n" + mode, "Signature\n" + protection, "Encryption\n" + protection);
        browser.click("#logout");
        String page = browser.awaitText("has confirmed it");
        assertThat(browser.evaluate(
                        "[...document.querySelectorAll('pre')].map(pre => pre.textContent.match(/^<\\w+:(\\w+)/)[1])"))
                .isEqualTo("AuthnRequest,Response,LogoutRequest,LogoutResponse");
        assertThat(browser.evaluate("document.querySelectorAll('pre *, h2 b').length"))
                .isEqualTo("0");
        assertThat(browser.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)"))
                .contains(sp + "/style.css");

        int shown = number(Edits.find(page, "Login response, [^:]*: ([\\d,]+)"));
        int compared = number(Edits.find(page, "(?s)Login response\n.*?" + mode + "\t([\\d,]+)"));
        assertThat(compared).isBetween(shown - 100, shown + 100);
        browser.open(sp + "/message/1");
        assertThat(browser.evaluate("new Blob([document.body.textContent]).size"))
                .isEqualTo("" + shown);
    }

    private static int number(String text) {
        return Integer.parseInt(text.replace(",", ""));
    }

    @Test
    void theFirstPageHasTheChosenModeAndStrictHeaders() {
        HttpResponse<String> page = send(sp, null);
        assertThat(page.body()).contains("value=\"composite\" checked").doesNotContain("://");
        assertThat(page.headers().allValues("Cache-Control")).containsExactly("no-store");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'");
        assertThat(send(idp, null).uri()).hasToString(sp + "/");
        assertThat(send(sp + "/message/0", null).statusCode()).isEqualTo(404);
    }

    @Test
    void aLoginIsAnsweredOnceAndFinishesOnlyInItsOwnBrowser() {
        HttpResponse<String> request = send(sp + "/login", "mode=pure", "Origin", sp);
        String setCookie = request.headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(setCookie).endsWith("HttpOnly; SameSite=Lax");
        String cookie = setCookie.split(";")[0];
        HttpResponse<String> question = submit(idp + "/pure/login", request, "");
        String authenticate = idp + "/authenticate";
        assertRefusal(Reason.MESSAGE_UNSUPPORTED, submit(authenticate, question, "&name=a", "Origin", sp));
        for (String name : List.of("+", "a".repeat(101))) {
            assertThat(submit(authenticate, question, "&name=" + name, "Origin", idp)
                            .body())
                    .contains("That name will not do", "Who are you?");
        }
        HttpResponse<String> response = submit(authenticate, question, "&name=a", "Origin", idp);
        assertThat(submit(authenticate, question, "&name=b", "Origin", idp).body())
                .contains("This login is finished");

        String consumer = sp + "/pure/acs";
        assertThat(submit(consumer, response, "", "Cookie", cookie + "x").body())
                .contains("has lost the demo");
        assertThat(submit(consumer, response, "", "Cookie", cookie).body()).contains("Logged in as <bdi>a<");
        send(sp + "/logout", "", "Origin", sp, "Cookie", cookie);
        assertThat(submit(consumer, response, "", "Cookie", cookie).body()).contains("This step is already done");
        assertThat(send(sp, null, "Cookie", cookie).body()).contains("You are logged out", "not confirmed");
    }

    @Test
    void aClassicalPasskeyIsRefusedInWordsOnceTheNameHasAStrongerOne() {
        assertThat(logInWithSoftware("es256")).contains("SAMLResponse");
        assertThat(logInWithSoftware("ml-dsa-44")).contains("SAMLResponse");
        assertThat(logInWithSoftware("es256")).contains("too weak for this name", "value=\"eve\"");
    }

    private static String logInWithSoftware(String algorithm) {
        HttpResponse<String> question = submit(idp + "/pure/login", send(sp + "/login", "mode=pure", "Origin", sp), "");
        return submit(idp + "/passkey/software", question, "&name=eve&algorithm=" + algorithm, "Origin", idp)
                .body();
    }

    @Test
    void theAddressesOfAnEarlierRunAreExplained() {
        for (String url : List.of(idp + "/login?login=x", sp + "/finish?response=x", sp + "/page?id=x")) {
            assertThat(send(url, null).body()).contains("This login is too old", "Back to the start page");
        }
    }

    @Test
    void badRequestsAreRefused() throws IOException {
        assertRefusal(Reason.MESSAGE_UNSUPPORTED, send(sp + "/login", "mode=pure", "Origin", idp));
        assertRefusal(Reason.MESSAGE_UNSUPPORTED, send(sp + "/logout", ""));
        assertRefusal(Reason.INVALID_ARGUMENT, send(sp + "/login", "mode=other", "Origin", sp));
        assertRefusal(Reason.LIMIT_EXCEEDED, send(sp + "/login", "x".repeat(256 * 1024 + 1)));
        assertThat(send(sp + "/pure/acs", "SAMLResponse=\"><b>").body())
                .contains("too old")
                .doesNotContain("<b>");
        try (Socket socket = new Socket("127.0.0.1", URI.create(sp).getPort())) {
            socket.getOutputStream().write(Edits.bytes("GET / HTTP/1.0\r\nHost: other.invalid\r\n\r\n"));
            assertThat(Edits.text(socket.getInputStream().readAllBytes())).startsWith("HTTP/1.1 421");
        }
    }

    @Test
    void aTakenPortOrAWrongOptionIsAUsageError() {
        Cli cli = new Cli(folder);
        String taken = "--serve --port " + URI.create(sp).getPort();
        assertThat(cli.run("demo " + taken).err()).contains("Cannot listen on 127.0.0.1 port", "choose another --port");
        for (String options :
                List.of(taken, "--serve --port 65536", "--serve --port -1", "--port 0", "--serve --out @x")) {
            cli.refuses(2, Reason.INVALID_ARGUMENT, "demo " + options);
        }
    }
}
