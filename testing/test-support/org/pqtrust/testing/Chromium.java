package org.pqtrust.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A headless Chromium with a new profile, driven over WebDriver. It reaches only localhost and 127.0.0.1. */
public final class Chromium implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<String> SWITCHES = List.of(
            "--headless",
            // The sandbox does not start as root, which containers run as.
            "--no-sandbox",
            "--disable-gpu",
            // As on a phone, a scroll bar takes none of the viewport's width.
            "--hide-scrollbars",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    /** Runs axe-core's rules for WCAG 2.2 at level AA, and gives a line for each element that breaks one. */
    private static final String VIOLATIONS = """
            axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false})
              .then(result => result.violations
                .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))
                .join('\\n'))""";

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process driver;
    private final Set<String> tabsWithoutScript = new HashSet<>();
    private String base;

    /** Starts the browser with its files in a folder, or skips the test where it is not installed. */
    public Chromium(Path folder) throws IOException {
        String browser = Outside.peerProgram("browser/chromium");
        Path log = folder.resolve("chromedriver.log");
        driver = new ProcessBuilder(Outside.peerProgram("browser/chromedriver"), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            base = "http://127.0.0.1:"
                    + Edits.find(await(() -> read(log), "started successfully"), "successfully on port (\\d+)")
                    + "/session";
            String session = post("", """
                    {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": true,
                      "goog:chromeOptions": {"binary": %s, "args": [%s, %s]}}}}
                    """.formatted(
                            quoted(browser),
                            quoted("--user-data-dir=" + folder.resolve("profile")),
                            SWITCHES.stream().map(Chromium::quoted).collect(Collectors.joining(","))));
            base += "/" + Edits.find(session, "\"sessionId\":\"(\\w+)");
        } catch (RuntimeException | AssertionError e) {
            stop();
            throw e;
        }
    }

    public void open(String url) {
        post("/url", "{\"url\": " + quoted(url) + "}");
    }

    public void back() {
        post("/back", "{}");
    }

    /** Reloads the page. A page that answered a form is posted again, as if the person had confirmed that. */
    public void reload() {
        post("/refresh", "{}");
    }

    /** Returns the handle of the current tab, for {@link #switchTo}. */
    public String tab() {
        return Edits.find(send("GET", "/window", "").body(), "\"value\":\"([^\"]+)");
    }

    /**
     * Opens an empty tab, switches to it and returns its handle. Tabs share cookies. Each has its own size, language,
     * script setting and authenticator.
     */
    public String newTab() {
        String handle = Edits.find(post("/window/new", "{\"type\": \"tab\"}"), "\"handle\":\"([^\"]+)");
        switchTo(handle);
        return handle;
    }

    public void switchTo(String tab) {
        post("/window", "{\"handle\": " + quoted(tab) + "}");
    }

    /** Sets the size of the viewport in CSS pixels. Unlike a window, it can be as narrow as a phone. */
    public void resize(int width, int height) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                "{\"width\": %d, \"height\": %d, \"deviceScaleFactor\": 1, \"mobile\": false}"
                        .formatted(width, height));
    }

    /** Runs no script of the pages that this tab loads from now on. {@link #evaluate} still works. */
    public void disableScript() {
        tabsWithoutScript.add(tab());
        allowScript(false);
    }

    public void enableScript() {
        tabsWithoutScript.remove(tab());
        allowScript(true);
    }

    /** Sets the languages that this tab asks for, best first and without weights, such as {@code "de-CH,de,en"}. */
    public void acceptLanguage(String languages) {
        devTools(
                "Emulation.setUserAgentOverride",
                "{\"userAgent\": %s, \"acceptLanguage\": %s}"
                        .formatted(quoted(evaluate("navigator.userAgent")), quoted(languages)));
    }

    public void deleteCookies() {
        devTools("Network.clearBrowserCookies", "{}");
    }

    /** Saves the whole length of the page as a PNG file. */
    public void screenshot(Path file) {
        String answer = devTools("Page.captureScreenshot", """
                {"captureBeyondViewport": true, "clip": {"x": 0, "y": 0, "width": %s, "height": %s, "scale": 1}}
                """.formatted(
                evaluate("document.documentElement.scrollWidth"), evaluate("document.documentElement.scrollHeight")));
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.write(file, Base64.getDecoder().decode(Edits.find(answer, "\"data\":\"([^\"]+)")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Asserts that the page passes axe-core's WCAG 2.2 AA rules and does not scroll sideways, at 320 and at 1280
     * pixels. The viewport stays at 1280. If the system property or environment variable {@code PQTRUST_SCREENSHOTS}
     * names a folder, a picture at each width is saved there, named after the page's title.
     */
    public void assertAccessible() {
        String title = evaluate("document.title");
        for (int width : new int[] {320, 1280}) {
            resize(width, 800);
            keepScreenshot(title, width);
            assertThat(evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                    .as("pixels that '%s' scrolls sideways at %d px", title, width)
                    .isEqualTo("0");
            assertThat(violations())
                    .as("WCAG violations of '%s' at %d px", title, width)
                    .isEmpty();
        }
    }

    public void click(String selector) {
        post(element(selector) + "/click", "{}");
    }

    /** Replaces the text of an input. */
    public void type(String selector, String text) {
        post(element(selector) + "/clear", "{}");
        post(element(selector) + "/value", "{\"text\": " + quoted(text) + "}");
    }

    /** Returns the value of a JavaScript expression, or what it promises, as text. */
    public String evaluate(String expression) {
        return decoded(post("/execute/sync", script(expression)));
    }

    /** Waits, through any redirects and forms, for a page that shows this text, and returns all that it shows. */
    public String awaitText(String text) {
        return await(
                () -> {
                    HttpResponse<String> answer = send(
                            "POST",
                            "/execute/sync",
                            script("document.readyState == 'complete' ? document.body.innerText : ''"));
                    // A script fails when its page is left.
                    return answer.statusCode() == 200 ? decoded(answer.body()) : "";
                },
                text);
    }

    /** Plugs in Chromium's virtual CTAP2 authenticator, which verifies its user and keeps discoverable passkeys. */
    public void addAuthenticator() {
        post("/webauthn/authenticator", """
{"protocol": "ctap2", "transport": "internal", "hasResidentKey": true,
 "hasUserVerification": true, "isUserVerified": true}
""");
    }

    @Override
    public void close() {
        try {
            send("DELETE", "", "");
        } finally {
            stop();
        }
    }

    private void stop() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly().onExit().join();
    }

    private String violations() {
        // axe-core needs timers, which stand still while script is off. The page's own scripts stay unrun.
        allowScript(true);
        try {
            if (evaluate("typeof axe").equals("undefined")) {
                // Code that DevTools evaluates is not subject to the page's Content-Security-Policy.
                String axe = read(Path.of(Outside.peerProgram("node/node_modules/axe-core/axe.min.js")));
                devTools("Runtime.evaluate", "{\"expression\": " + quoted(axe + ";0") + "}");
            }
            return evaluate(VIOLATIONS);
        } finally {
            allowScript(!tabsWithoutScript.contains(tab()));
        }
    }

    private void keepScreenshot(String title, int width) {
        String folder = System.getProperty("PQTRUST_SCREENSHOTS", System.getenv("PQTRUST_SCREENSHOTS"));
        if (folder != null) {
            String name = title.replaceAll("\\W+", "-") + "-" + width;
            Path file = Path.of(folder, name + ".png");
            for (int number = 2; Files.exists(file); number++) {
                file = Path.of(folder, name + "-" + number + ".png");
            }
            screenshot(file);
        }
    }

    private void allowScript(boolean allowed) {
        devTools("Emulation.setScriptExecutionDisabled", "{\"value\": " + !allowed + "}");
    }

    private String devTools(String command, String parameters) {
        return post("/goog/cdp/execute", "{\"cmd\": " + quoted(command) + ", \"params\": " + parameters + "}");
    }

    private String element(String selector) {
        String found = post("/element", "{\"using\": \"css selector\", \"value\": " + quoted(selector) + "}");
        return "/element/" + Edits.find(found, "\"element-[\\w-]+\":\"([^\"]+)");
    }

    /** The result comes percent-encoded, so that it has no JSON escapes. */
    private static String script(String expression) {
        return "{\"args\": [], \"script\": "
                + quoted("return Promise.resolve(" + expression + ").then(encodeURIComponent)") + "}";
    }

    private static String decoded(String answer) {
        return URLDecoder.decode(Edits.find(answer, "\"value\":\"?([^\"}]*)"), UTF_8);
    }

    private static String quoted(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private String post(String path, String json) {
        HttpResponse<String> answer = send("POST", path, json);
        assertThat(answer.statusCode()).as("%.500s: %s", json, answer.body()).isEqualTo(200);
        return answer.body();
    }

    private HttpResponse<String> send(String method, String path, String json) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    private static String await(Supplier<String> source, String wanted) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        String text = source.get();
        while (!text.contains(wanted) && System.nanoTime() < end) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            text = source.get();
        }
        assertThat(text).contains(wanted);
        return text;
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
