package org.pqtrust.benchmarks.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.xmldsig.XmlSigner;

/** Builds the signed metadata of a made-up research federation. */
public final class Aggregate {
    public static final int ENTITY_BYTES = 10_000;

    private static final String START = """
            <md:EntitiesDescriptor xmlns:md="urn:oasis:names:tc:SAML:2.0:metadata"
                xmlns:saml="urn:oasis:names:tc:SAML:2.0:assertion" xmlns:ds="http://www.w3.org/2000/09/xmldsig#"
                xmlns:mdui="urn:oasis:names:tc:SAML:metadata:ui" xmlns:mdrpi="urn:oasis:names:tc:SAML:metadata:rpi"
                xmlns:mdattr="urn:oasis:names:tc:SAML:metadata:attribute" xmlns:pq="urn:pqtrust:xml:1"
                xmlns:alg="urn:oasis:names:tc:SAML:metadata:algsupport" xmlns:shibmd="urn:mace:shibboleth:metadata:1.0"
                ID="aggregate" Name="https://federation.example.org" validUntil="%s">
            """;

    private Aggregate() {}

    /** Takes a number of entities and a file to write, and writes the signer's certificate and the next edition beside it. */
    public static void main(String[] args) throws IOException, GeneralSecurityException {
        PrivateCredential key =
                CredentialGenerator.of(Algorithm.ML_DSA_65, "CN=Federation").selfSigned();
        byte[] xml = unsigned(Integer.parseInt(args[0]));
        XmlSigner signer = XmlSigner.builder().signWith(key).build();
        Files.write(Path.of(args[1]), signer.sign(xml));
        String next = new String(xml, UTF_8).replaceAll("guests(?= of \\w+\\.university\\d*99\\.)", "alumni");
        Files.write(nextEditionOf(Path.of(args[1])), signer.sign(next.getBytes(UTF_8)));
        KeyFiles.writePublic(key.publicCredential(), certificateOf(Path.of(args[1])));
    }

    /**
     * Returns an aggregate's file, and builds it unless the folder has it. Another JVM does the building, so that the
     * measuring JVM's heap stays clean.
     */
    public static Path in(Path folder, int entities) throws IOException, InterruptedException {
        Path file = folder.resolve("aggregate-" + entities + ".xml");
        if (!Files.exists(certificateOf(file))) {
            ExternalPrograms.run(ExternalPrograms.java(
                    "-Xmx" + (256 + entities / 6) + "m",
                    Aggregate.class.getName(),
                    String.valueOf(entities),
                    file.toString()));
        }
        return file;
    }

    /** Returns the file of an aggregate that differs in the description of every hundredth entity. */
    public static Path nextEditionOf(Path aggregate) {
        return aggregate.resolveSibling(aggregate.getFileName() + ".next");
    }

    /** Returns the PEM file of the signer's certificate. */
    public static Path certificateOf(Path aggregate) {
        return aggregate.resolveSibling(aggregate.getFileName() + ".crt");
    }

    /**
     * Returns an aggregate without a signature. An inline logo pads each entity to {@link #ENTITY_BYTES}, so the size
     * follows from the count.
     */
    static byte[] unsigned(int entities) throws GeneralSecurityException {
        EntityGenerator text = new EntityGenerator();
        StringBuilder xml = new StringBuilder(entities * ENTITY_BYTES + ENTITY_BYTES);
        xml.append(START.replace("%s", Instant.now().plus(Duration.ofDays(14)).toString()));
        for (int i = 0; i < entities; i++) {
            String entity = text.of(i);
            int room = Math.max(0, (i + 1) * ENTITY_BYTES - xml.length() - entity.length());
            xml.append(entity.replace("{logo}", "iVBO".repeat(1 + room / 4)));
        }
        return xml.append("</md:EntitiesDescriptor>\n").toString().getBytes(UTF_8);
    }
}
