package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Ports;

class ConfigTest {
    @TempDir
    static Path folder;

    private static Path file;
    private static String yaml;

    @BeforeAll
    static void init() throws IOException {
        file = Hub.init(folder.resolve("hub"), "http://127.0.0.1:" + Ports.reserve());
        yaml = Files.readString(file);
    }

    private static void assertServes(byte[] content) throws IOException {
        try (Hub hub = Hub.start(Files.write(file, content), problem -> {})) {
            assertThat(new Visitor().get(hub.url() + "/idp/metadata").body())
                    .contains("IDPSSODescriptor", "PostQuantumSignature");
        }
    }

    @Test
    void whatInitWritesServesHoweverItIsSaved() throws IOException {
        assertServes(yaml.getBytes(UTF_8));
        assertServes(("\uFEFF" + yaml.replace("\n", "\r\n")).getBytes(UTF_8));
        assertServes(yaml.getBytes(UTF_16));
    }

    @Test
    void initKeepsSecretsPrivateAndReplacesNothing() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.resolveSibling("pairwise.secret"))))
                .isEqualTo("rw-------");
        assertRefused(Reason.FILE_EXISTS, () -> Hub.init(file.getParent(), "https://hub.example"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> Hub.init(folder.resolve("other"), "http://hub.example"));
        assertThat(folder.toFile().list()).containsExactly("hub");
    }

    /** The replacement goes where the pattern is first found. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            version: 1                  | version: 2                                  | INVALID_ARGUMENT | is not 1
            auditLog: .*                | auditlog: a                                 | INVALID_ARGUMENT | is not a setting here
            auditLog: .*                | version: 1                                  | INVALID_ARGUMENT | is set twice
            auditLog: .*                | auditLog: a: b                              | INVALID_ARGUMENT | The YAML is broken
            auditLog: .*                | auditLog: [a]                               | INVALID_ARGUMENT | must be one value
            auditLog: .*                | limits: {requestBytes: 1e6}                 | INVALID_ARGUMENT | whole number from 1024
            auditLog: .*                | admin: 99999                                | INVALID_ARGUMENT | write a port
            url: .*                     | url: http://hub.example                     | INVALID_ARGUMENT | HTTPS unless
            url: .*                     | url: https://hub.example/path               | INVALID_ARGUMENT | no path
            listen: .*                  | listen: 0.0.0.0:8080                        | INVALID_ARGUMENT | plain HTTP
            key: signing-rsa.key        | key: absent.key                             | FILE_UNREADABLE  | absent.key
            cert: signing-rsa.crt       | cert: signing-ml-dsa.crt                    | KEY_MISMATCH     | certificate
            key: tokens-rsa.key         | key: encryption-ml-kem.key                  | KEY_UNUSABLE     | cannot sign tokens
            pairwiseSecret: .*          | pairwiseSecret: hub.yaml                    | INVALID_ARGUMENT | fewer than 32
            - folder: partners          | - {folder: partners, file: a}               | INVALID_ARGUMENT | exactly one of
            - folder: partners          | - url: http://127.0.0.1:1/feed              | INVALID_ARGUMENT | Nothing vouches
            - folder: partners          | - folder: absent                            | FILE_UNREADABLE  | absent
            allowClassical: false       | allowClassical: yes                         | INVALID_ARGUMENT | false or true or until-upgraded
            . https://sp.example.org:   | a: {release: urn:pqtrust:attribute:x}       | INVALID_ARGUMENT | always writes itself
            . https://sp.example.org:   | a: {identityProviders: []}                  | INVALID_ARGUMENT | is empty
            - folder: partners          | - {folder: partners, only: }                | INVALID_ARGUMENT | is empty
            auditLog: .*                | store:                                      | INVALID_ARGUMENT | is empty
            . https://sp.example.org:   | a: {release: }                              | INVALID_ARGUMENT | is empty
            . my-app:                   | a: {redirectUris: a.b:c, secretFile: }      | INVALID_ARGUMENT | is empty
            . my-app:                   | a: {redirectUris: a.b:c, floor: hybrid}     | INVALID_ARGUMENT | no login could
            . my-app:                   | a: {}                                       | INVALID_ARGUMENT | needs redirectUris
            . my-app:                   | a: {redirectUris: http://app.example}       | INVALID_ARGUMENT | HTTPS, loopback
            . my-app:                   | a: {redirectUris: a.b:c, algorithm: none}   | INVALID_ARGUMENT | fits no key
            . my-app:                   | a: {redirectUris: a.b:c, claims: {sub: x}}  | INVALID_ARGUMENT | writes itself
            """)
    void aFaultIsReportedWithItsLine(String pattern, String replacement, Reason reason, String message)
            throws IOException {
        Matcher place = Pattern.compile(pattern).matcher(yaml);
        assertThat(place.find()).isTrue();
        long line = yaml.substring(0, place.start() + 1).lines().count();
        Files.writeString(file, place.replaceFirst(replacement));
        assertThat(assertRefused(reason, () -> Hub.start(file, problem -> {}).close()))
                .hasMessageContaining("hub.yaml\", line " + line + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void whatIsNotAConfigurationIsRefused() throws IOException {
        for (String text : List.of("", "text", "\0\1\2\3\4", "[".repeat(100_000), "a: 1\n---\nb: 2")) {
            Files.writeString(file, text);
            assertRefused(Reason.INVALID_ARGUMENT, () -> Hub.start(file, problem -> {}));
        }
    }

    @Test
    void aPortInUseIsRefused() throws IOException {
        try (Hub first = Hub.start(Files.writeString(file, yaml), problem -> {})) {
            assertThat(assertRefused(Reason.INVALID_ARGUMENT, () -> Hub.start(file, problem -> {})))
                    .hasMessageContaining(":" + first.port());
        }
    }
}
