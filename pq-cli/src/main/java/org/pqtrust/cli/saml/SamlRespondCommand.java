package org.pqtrust.cli.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.SigningOptions;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.SignedParts;
import org.pqtrust.saml.internal.shared.ResponseWriter;
import org.pqtrust.xmldsig.Carrier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "respond",
        description = "Write a signed SAML response as XML. --require applies to the signature and to any encryption.",
        footer = {
            "%nExample:",
            "  pqtrust saml respond --key idp.key --cert idp.crt --name-id alice \\",
            "      --issuer https://idp.example.org --audience https://sp.example.org \\",
            "      --recipient https://sp.example.org/acs --encrypt-to kem.crt --out r.xml"
        })
public final class SamlRespondCommand extends Action {
    @Mixin
    SigningOptions signing;

    @Option(names = "--issuer", required = true, paramLabel = "ID", description = "The identity provider's entity ID.")
    String issuer;

    @Option(names = "--audience", required = true, paramLabel = "ID", description = "The service provider's entity ID.")
    String audience;

    @Option(
            names = "--recipient",
            required = true,
            paramLabel = "URL",
            description = "The service provider's consumer URL.")
    String recipient;

    @Option(names = "--name-id", required = true, paramLabel = "TEXT", description = "The user's identifier.")
    String nameId;

    @Option(names = "--name-id-format", paramLabel = "URI", description = "Its format.")
    @Nullable
    String nameIdFormat;

    @Option(names = "--attribute", paramLabel = "NAME=VALUE", description = "An attribute value. Repeat it for more.")
    List<String> attributes = new ArrayList<>();

    @Option(
            names = "--in-response-to",
            paramLabel = "ID",
            description = "The request's ID. Without it the response is unsolicited.")
    @Nullable
    String inResponseTo;

    @Option(names = "--sign", paramLabel = "PART", description = "response (default), assertion or both.")
    SignedParts parts = SignedParts.RESPONSE;

    @Option(
            names = "--carrier",
            paramLabel = "KIND",
            description = "For a separate hybrid on the response: sealed (default) or inline.")
    Carrier carrier = Carrier.SEALED;

    @Option(
            names = "--encrypt-to",
            paramLabel = "C",
            description = "Encrypt the assertion to this certificate or public key.")
    List<Path> encryptTo = new ArrayList<>();

    @Option(names = "--out", paramLabel = "F", description = "Write here instead of to standard output.")
    @Nullable
    Path out;

    @Mixin
    EncryptionPolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        ResponseWriter writer = new ResponseWriter(signing.load(terminal), carrier, policy.relaxed());
        policy.checkSigner(writer.signatureProtection());
        if (!encryptTo.isEmpty()) {
            writer.encryptTo(KeyOptions.publicKeys(terminal, encryptTo), policy.forEncryption());
        }
        byte[] response = writer.write(parts, issuer, audience, recipient, inResponseTo, user());
        // The file is for its owner only, because whoever reads the response can log in with it.
        terminal.deliver(
                response,
                out,
                SafeFiles.Access.OWNER,
                new Report()
                        .add(
                                "protection",
                                "Signature",
                                writer.signatureProtection().label())
                        .add(
                                "encryption",
                                "Encryption",
                                writer.encryptionProtection()
                                        .map(Protection::label)
                                        .orElse("none")));
    }

    private Authentication user() {
        Authentication user = nameIdFormat == null
                ? Authentication.of(nameId)
                : Authentication.of(nameId).withNameIdFormat(nameIdFormat);
        for (String attribute : attributes) {
            String[] pair = attribute.split("=", 2);
            if (pair.length < 2) {
                throw new PqTrustException(
                        Reason.INVALID_ARGUMENT,
                        "The attribute " + quote(attribute) + " has no value; write it as NAME=VALUE.");
            }
            user = user.withAttribute(pair[0], pair[1]);
        }
        return user;
    }
}
