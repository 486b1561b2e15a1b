package org.pqtrust.cli.demo;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Report;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Protection;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.fido.PasskeyAlgorithm;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** The page of the served demo's service provider. The records here are the template's data. */
final class HomePage {
    /** The names of the messages in a {@link SpLogin}, in order. */
    static final List<String> MESSAGES =
            List.of("Login request", "Login response", "Logout request", "Logout response");

    private static final HtmlTemplate TEMPLATE = new HtmlTemplate("home", HomePage.class::getResourceAsStream);

    record ModeChoice(String label, boolean chosen, String summary, String signing, String encryption) {}

    record Attribute(String name, String values) {}

    record Message(int index, String name, boolean sent, String bytes, String xml) {}

    record SizeRow(String name, List<SizeBar> bars) {}

    record SizeBar(String mode, String bytes, int percent) {}

    private HomePage() {}

    /** Returns the page with a browser's latest login. If it has had none, the mode {@code first} is preselected. */
    static DemoReply of(List<DemoParties> modes, DemoMode first, @Nullable SpLogin login) {
        String used = login == null ? "" : login.connection.label();
        DemoMode chosen = Stream.of(DemoMode.values())
                .filter(mode -> mode.label().equals(used))
                .findFirst()
                .orElse(first);
        boolean loggedIn = login != null && login.loggedIn;
        return DemoReply.page(
                200,
                TEMPLATE.render(Map.ofEntries(
                        entry(
                                "loggedIn",
                                login != null && loggedIn ? describe(requireNonNull(login.verified), used) : false),
                        entry("loggedOut", login != null && !loggedIn),
                        entry("throughHub", used.equals(DemoHub.LABEL)),
                        entry("logoutConfirmed", login != null && login.logout == LogoutResult.COMPLETE),
                        entry(
                                "modes",
                                modes.stream()
                                        .map(each -> choice(each.mode(), chosen))
                                        .toList()),
                        entry("messages", messages(login == null ? List.of() : login.messages)),
                        entry("sizes", sizes(modes)))));
    }

    private static Map<String, Object> describe(VerifiedLogin login, String mode) {
        List<Attribute> attributes = new ArrayList<>();
        login.attributes()
                .forEach((name, values) ->
                        attributes.add(new Attribute(name, Texts.printable(String.join(", ", values)))));
        return Map.ofEntries(
                entry(
                        "name",
                        Texts.printable(
                                attribute(login, DemoParties.NAME_ATTRIBUTE).orElseGet(login::nameId))),
                entry("nameId", Texts.printable(login.nameId())),
                entry(
                        "weakestStep",
                        attribute(login, "urn:pqtrust:attribute:protection").orElse("")),
                entry(
                        "passkey",
                        attribute(login, DemoPasskeys.ALGORITHM_ATTRIBUTE)
                                .map(PasskeyAlgorithm::named)
                                .map(DemoPasskeys::protectionInWords)
                                .orElse("")),
                entry("mode", mode),
                entry("signature", login.signatureProtection()),
                entry("signatureAlgorithms", String.join(" + ", Report.algorithms(login.signers()))),
                entry("encryption", label(login.encryptionProtection())),
                entry("encryptionAlgorithms", names(login.encryptionAlgorithms())),
                entry("issuer", login.issuer()),
                entry("contextClass", login.contextClass().orElse("none")),
                entry("attributes", attributes));
    }

    private static Optional<String> attribute(VerifiedLogin login, String name) {
        return login.attributes().getOrDefault(name, List.of()).stream().findFirst();
    }

    private static ModeChoice choice(DemoMode mode, DemoMode chosen) {
        return new ModeChoice(
                mode.label(), mode == chosen, mode.summary(), names(mode.signing()), names(mode.encryption()));
    }

    private static List<Message> messages(List<CapturedMessage> captured) {
        List<Message> messages = new ArrayList<>();
        for (CapturedMessage message : captured) {
            int index = messages.size();
            messages.add(new Message(
                    index, MESSAGES.get(index), index % 2 == 0, number(message.bytes()), message.readable()));
        }
        return messages;
    }

    private static List<SizeRow> sizes(List<DemoParties> modes) {
        int largest = modes.stream()
                .flatMap(parties -> parties.sample().stream())
                .mapToInt(CapturedMessage::bytes)
                .max()
                .orElseThrow();
        List<SizeRow> rows = new ArrayList<>();
        for (String name : MESSAGES) {
            List<SizeBar> bars = modes.stream()
                    .map(parties -> {
                        int bytes = parties.sample().get(MESSAGES.indexOf(name)).bytes();
                        return new SizeBar(parties.mode().label(), number(bytes), 100 * bytes / largest);
                    })
                    .toList();
            rows.add(new SizeRow(name, bars));
        }
        return rows;
    }

    private static String label(Optional<Protection> protection) {
        return protection.map(Protection::label).orElse("none");
    }

    private static String names(List<Algorithm> algorithms) {
        return algorithms.stream().map(Algorithm::label).collect(joining(" + "));
    }

    private static String number(int value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
