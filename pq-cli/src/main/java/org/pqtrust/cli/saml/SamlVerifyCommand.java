package org.pqtrust.cli.saml;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.CheckedResponse;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.ResponseChecker;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.internal.shared.SamlFields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Check a SAML response as a service provider would. No replay record is kept.",
        footer = {
            "%nExample:",
            "  pqtrust saml verify r.xml --idp-cert idp.crt --key kem.key \\",
            "      --audience https://sp.example.org --recipient https://sp.example.org/acs"
        })
public final class SamlVerifyCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "XML, base64 or a whole form body; - for standard input.")
    Path file;

    @Option(
            names = "--idp-cert",
            paramLabel = "C",
            description = "A trusted certificate or public key. Its dates do not count.")
    List<Path> certificates = new ArrayList<>();

    @Option(
            names = "--idp-metadata",
            paramLabel = "F",
            description = "A trusted metadata file to take the keys from, in place of --idp-cert.")
    @Nullable
    Path metadata;

    @Option(names = "--audience", required = true, paramLabel = "ID", description = "The service provider's entity ID.")
    String audience;

    @Option(
            names = "--recipient",
            required = true,
            paramLabel = "URL",
            description = "The service provider's consumer URL.")
    String recipient;

    @Option(names = "--issuer", paramLabel = "ID", description = "The identity provider's entity ID (default: any).")
    @Nullable
    String issuer;

    @Option(
            names = "--in-response-to",
            paramLabel = "ID",
            description = "The request's ID. Without it only an unsolicited response passes.")
    @Nullable
    String inResponseTo;

    @Option(names = "--key", paramLabel = "K", description = "A private key that decrypts the assertion.")
    List<Path> keys = new ArrayList<>();

    @Mixin
    KeyOptions files;

    @Option(
            names = "--require-encryption",
            paramLabel = "LEVEL",
            description = "Refuse an assertion that is not encrypted at least so well.")
    @Nullable
    Protection requiredEncryption;

    @Option(names = "--at", paramLabel = "TIME", description = "Check as of this time, such as 2030-01-31T12:00:00Z.")
    @Nullable
    Instant at;

    @Option(
            names = "--clock-skew",
            paramLabel = "SECONDS",
            description = "How far the sender's clock may be off (default: 120).")
    long skew = 120;

    @Option(
            names = "--subject-attribute",
            paramLabel = "NAME",
            description = "The attribute that names the user, in place of a NameID.")
    @Nullable
    String subjectAttribute;

    @Option(
            names = "--require-signed-response",
            description = "Refuse a response of which only the assertions are signed.")
    boolean signedResponse;

    @Mixin
    EncryptionPolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        if (certificates.isEmpty() == (metadata == null)) {
            throw new PqTrustException(Reason.INVALID_ARGUMENT, "Give either --idp-cert or --idp-metadata.");
        }
        Clock clock = at == null ? Clock.systemUTC() : Clock.fixed(at, ZoneOffset.UTC);
        ResponseChecker.Builder checker = ResponseChecker.builder()
                .audience(audience)
                .recipient(recipient)
                .clock(clock)
                .clockSkew(Duration.ofSeconds(skew))
                .trust(KeyOptions.publicKeys(terminal, certificates).toArray(PublicCredential[]::new))
                .decryptWith(files.privateKeys(terminal, keys, List.of()).toArray(PrivateCredential[]::new))
                .policy(
                        requiredEncryption == null
                                ? policy.forSignatures()
                                : policy.forSignatures().requireEncryption(requiredEncryption));
        byte[] response = terminal.read(file, SamlFields.encodedLimit(Limits.defaults()));
        if (issuer != null) {
            checker.issuer(issuer);
        }
        if (subjectAttribute != null) {
            checker.subjectAttribute(subjectAttribute);
        }
        if (signedResponse) {
            checker.requireSignedResponse();
        }
        Map<String, List<PqTrustException>> omitted = Map.of();
        if (metadata != null) {
            Metadata partners = Metadata.loader().clock(clock).parse(terminal.readDocument(metadata));
            checker.trust(partners);
            omitted = partners.omitted();
        }
        CheckedResponse checked = checker.build().check(response, inResponseTo);
        List<String> warnings = omitted.getOrDefault(checked.issuer(), List.of()).stream()
                .map(PqTrustException::getMessage)
                .toList();
        Report report = describe(checked).field("warnings", warnings);
        warnings.forEach(warning -> report.line("Warning", warning));
        terminal.report(report);
    }

    private static Report describe(CheckedResponse response) {
        List<String> signedWith = Report.algorithms(response.signers());
        List<String> encryptedWith =
                response.encryptionAlgorithms().stream().map(Algorithm::label).toList();
        String encryption =
                response.encryptionProtection().map(Protection::label).orElse("none");
        Report report = new Report()
                .line("The response is valid.")
                .add("issuer", "Issuer", response.issuer())
                .add("nameId", "NameID", response.nameId())
                .field("nameIdFormat", response.nameIdFormat().orElse(null))
                .field("sessionIndex", response.sessionIndex().orElse(null))
                .field("protection", response.signatureProtection().label())
                .field("signatureAlgorithms", signedWith)
                .line("Signature", response.signatureProtection() + " " + signedWith)
                .field("encryption", encryption)
                .field("encryptionAlgorithms", encryptedWith)
                .line("Encryption", encryptedWith.isEmpty() ? encryption : encryption + " " + encryptedWith)
                .field("attributes", response.attributes())
                .field(
                        "typedAttributes",
                        response.typedAttributes().stream()
                                .map(SamlVerifyCommand::fields)
                                .toList());
        response.attributes()
                .forEach((name, values) -> values.forEach(value -> report.line("Attribute", name + " = " + value)));
        return report;
    }

    private static Map<String, Object> fields(SamlAttribute attribute) {
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("name", attribute.name()));
        attribute.nameFormat().ifPresent(format -> fields.put("nameFormat", format));
        attribute.friendlyName().ifPresent(name -> fields.put("friendlyName", name));
        fields.put(
                "values",
                attribute.values().stream().map(SamlVerifyCommand::fields).toList());
        return fields;
    }

    private static Map<String, Object> fields(SamlAttributeValue value) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("type", value.type().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        fields.put("content", value.content());
        value.nameIdFormat().ifPresent(format -> fields.put("nameIdFormat", format));
        value.nameQualifier().ifPresent(name -> fields.put("nameQualifier", name));
        value.spNameQualifier().ifPresent(name -> fields.put("spNameQualifier", name));
        return fields;
    }
}
