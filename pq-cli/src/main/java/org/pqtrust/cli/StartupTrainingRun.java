package org.pqtrust.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.xmldsig.internal.shared.Namespace;

/** Runs the common commands once, in a scratch folder, so that {@link StartupCache} learns which classes they load. */
final class StartupTrainingRun {
    private static final String COMMANDS = """
            key generate --algorithm ml-dsa-44 --subject CN=a --key @pq.key --cert @pq.crt
            key generate --algorithm ecdsa-p256 --subject CN=a --key @ec.key --cert @ec.crt
            key generate --algorithm ml-kem-768 --subject CN=a --key @kem.key --cert @kem.crt --issuer-key @pq.key --issuer-cert @pq.crt
            xml sign @feed.xml --key @pq.key --cert @pq.crt --key @ec.key --cert @ec.crt --out @signed.xml
            xml verify @signed.xml --cert @pq.crt --cert @ec.crt
            xml sign @plain.xml --key @pq.key --cert @pq.crt --out @signed.xml
            xml verify @signed.xml --cert @pq.crt --json
            xml encrypt @plain.xml --cert @kem.crt --out @secret.xml
            xml decrypt @secret.xml --key @kem.key
            saml respond --key @pq.key --cert @pq.crt --issuer a --audience b --recipient https://b.example --name-id c --encrypt-to @kem.crt --out @response.xml
            saml verify @response.xml --idp-cert @pq.crt --audience b --recipient https://b.example --key @kem.key
            pki chain --root ml-dsa-44 --intermediate ml-dsa-44 --leaf ml-dsa-44 --subject CN=a --out @chain
            emrtd demo --mode pure --out @passport
            --help
            """;

    /** An entity with the kinds of markup that a federation's have. */
    private static final String ENTITY = """
            <md:EntityDescriptor entityID="https://idp.example.org">
              <md:Extensions xmlns:ui="urn:oasis:names:tc:SAML:metadata:ui">
                <ui:DisplayName xml:lang="de">Universität &amp; Klinik</ui:DisplayName>
                <ui:Logo height="16" width="16">{logo}</ui:Logo>
              </md:Extensions>
              <md:SPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
                <md:AssertionConsumerService Binding="urn:post" Location="https://example.org/acs" index="1"/>
              </md:SPSSODescriptor>
            </md:EntityDescriptor>
            """;

    private static final int ENTITIES = 1500;

    private StartupTrainingRun() {}

    /** Takes the path of an empty folder to work in, and removes that folder at the end. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Files.writeString(folder.resolve("plain.xml"), "<a><b>c</b></a>");
        Files.writeString(
                folder.resolve("feed.xml"),
                Stream.generate(() -> ENTITY.replace(
                                "{logo}", Base64.getMimeEncoder().encodeToString(Providers.randomBytes(300))))
                        .limit(ENTITIES)
                        .collect(Collectors.joining(
                                "",
                                "<md:EntitiesDescriptor xmlns:md='" + Namespace.MD.uri() + "' ID='a'>",
                                "</md:EntitiesDescriptor>")));
        int status = 0;
        for (String command : COMMANDS.lines().toList()) {
            String[] words = Stream.of(command.split(" ", -1))
                    .map(word -> word.startsWith("@")
                            ? folder.resolve(word.substring(1)).toString()
                            : word)
                    .toArray(String[]::new);
            status |= Main.run(
                    words, InputStream.nullInputStream(), new PrintStream(OutputStream.nullOutputStream()), System.err);
        }
        SafeFiles.removeFolder(folder);
        System.exit(status);
    }
}
