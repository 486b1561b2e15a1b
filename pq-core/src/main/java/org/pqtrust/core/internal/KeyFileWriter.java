package org.pqtrust.core.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.pqtrust.core.internal.Texts.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfoBuilder;
import org.bouncycastle.pkcs.PKCSException;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;

/** Encodes a key and its certificate in the formats that their file names ask for. */
public final class KeyFileWriter {
    private KeyFileWriter() {}

    public static void write(PrivateCredential credential, Path keyFile, Path certificateFile, char[] password) {
        if (keyFile.toAbsolutePath()
                .normalize()
                .equals(certificateFile.toAbsolutePath().normalize())) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "The key and the certificate have the same file name; give each its own.");
        }
        SafeFiles.requireAbsent(keyFile);

        // The certificate goes first, so that undoing a half-finished write never deletes a key.
        writePublic(credential.publicCredential(), certificateFile);
        try {
            writePrivate(credential, keyFile, password);
        } catch (PqTrustException e) {
            try {
                Files.delete(certificateFile);
            } catch (IOException undo) {
                e.addSuppressed(undo);
            }
            throw e;
        }
    }

    public static void writePublic(PublicCredential credential, Path file) {
        SafeFiles.create(file, encodePublic(credential, file), SafeFiles.Access.DEFAULT);
    }

    public static void writePrivate(PrivateCredential credential, Path file, char[] password) {
        StatefulKey state = Handles.of(credential).state();
        if (state != null) {
            state.moveTo(file, password);
        } else {
            byte[] key = encodePrivate(
                    Handles.of(credential).exportSecret(),
                    credential.publicCredential().certificates(),
                    file,
                    password);
            SafeFiles.create(file, key, SafeFiles.Access.OWNER);
        }
    }

    public static boolean isStore(Path file) {
        return endsWith(file, ".p12") || endsWith(file, ".pfx");
    }

    static byte[] encodePrivate(PrivateKeyInfo key, List<X509Certificate> chain, Path file, char[] password) {
        Passwords passwords = new Passwords(quote(file), password);
        try {
            if (isStore(file)) {
                return Pkcs12.write(key, chain, passwords);
            }
            if (passwords.value().length == 0) {
                return armour(file, "PRIVATE KEY", List.of(Der.encode(key)));
            }
            return armour(
                    file,
                    "ENCRYPTED PRIVATE KEY",
                    List.of(new PKCS8EncryptedPrivateKeyInfoBuilder(key)
                            .build(passwords.encryptor())
                            .getEncoded()));
        } catch (IOException | OperatorCreationException | PKCSException e) {
            throw new PqTrustException(
                    Reason.PROVIDER_UNAVAILABLE,
                    "Cannot encode the key for " + quote(file)
                            + "; check that this Java runtime allows AES-256 from Bouncy Castle.",
                    e);
        }
    }

    public static byte[] encodePublic(PublicCredential credential, Path file) {
        return credential.certificates().isEmpty()
                ? armour(
                        file,
                        "PUBLIC KEY",
                        List.of(Der.encode(Handles.of(credential).info())))
                : armour(
                        file,
                        "CERTIFICATE",
                        credential.certificates().stream()
                                .map(Certificates::encode)
                                .toList());
    }

    /** DER has room for one value, so a chain is cut to its first certificate there. */
    private static byte[] armour(Path file, String label, List<byte[]> values) {
        return endsWith(file, ".der")
                ? values.get(0)
                : values.stream()
                        .map(value -> Pem.write(label, value))
                        .collect(Collectors.joining())
                        .getBytes(US_ASCII);
    }

    private static boolean endsWith(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
