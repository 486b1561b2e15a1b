package org.pqtrust.core;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import org.pqtrust.core.internal.keyfile.KeyFileContent;
import org.pqtrust.core.internal.keyfile.KeyFileWriter;
import org.pqtrust.core.internal.keys.ProviderPublicKey;
import org.pqtrust.core.internal.keys.StatefulKey;
import org.pqtrust.core.internal.shared.KeyEncoding;
import org.pqtrust.core.internal.shared.SafeFiles;

/**
 * Reads and writes keys and certificates.
 *
 * <p>Reading goes by content, not by name: PEM, DER, bare base64 or PKCS#12, in UTF-8 or UTF-16, with any line ends and
 * any text around the PEM blocks. Files over 16 MiB are refused. Writing goes by name: {@code .der} is DER, {@code .p12}
 * and {@code .pfx} are PKCS#12, and anything else is PEM. A file is written whole or not at all, never replaces another,
 * and is for its owner only if it holds a private key.
 *
 * <pre>{@code
 * PrivateCredential ours = KeyFiles.readPrivate(Path.of("sp.p12"), password);
 * PublicCredential theirs = KeyFiles.readPublic(Path.of("idp.crt"));
 * KeyFiles.writePublic(ours.publicCredential(), Path.of("sp.crt"));
 * }</pre>
 */
public final class KeyFiles {
    private static final char[] NO_PASSWORD = {};

    private KeyFiles() {}

    /** Reads a certificate, a chain with the key's own certificate first, or a bare public key. */
    public static PublicCredential readPublic(Path file) {
        return readPublic(file, NO_PASSWORD);
    }

    /** Reads like {@link #readPublic(Path)}, from a file that may be a protected PKCS#12 store. */
    public static PublicCredential readPublic(Path file, char[] password) {
        return KeyFileContent.read(file, password, KeyFiles::toPublic);
    }

    /** Reads like {@link #readPublic(Path)}, from memory. */
    public static PublicCredential parsePublic(byte[] content) {
        return KeyFileContent.parse(content, "the given data", NO_PASSWORD, KeyFiles::toPublic);
    }

    /** Reads like {@link #readPublic(Path)}, from a stream, which is read to its end and left open. */
    public static PublicCredential parsePublic(InputStream content) {
        return parsePublic(SafeFiles.readStream(content, KeyEncoding.MAX_FILE_BYTES));
    }

    /** Reads a private key that has no password, with its certificate if the file holds one. */
    public static PrivateCredential readPrivate(Path file) {
        return readPrivate(file, NO_PASSWORD);
    }

    /**
     * Reads a private key, with its certificate if the file holds one. A key that needs no password is read too. A stateful
     * key stays tied to its file, which it rewrites before each signature leaves.
     *
     * @throws PqTrustException {@link Reason#PASSWORD_WRONG}, or {@link Reason#PASSWORD_REQUIRED} for an empty one
     */
    public static PrivateCredential readPrivate(Path file, char[] password) {
        return KeyFileContent.read(file, password, content -> {
            PrivateCredential key = toPrivate(content);
            StatefulKey state = key.handle.state();
            if (state != null) {
                state.keepIn(file, content.passwordOfLoneKey());
            }
            return key;
        });
    }

    /**
     * Reads a private key that has no password, and its certificate or chain from a second file.
     *
     * @throws PqTrustException {@link Reason#KEY_MISMATCH} if the certificate is for another key
     */
    public static PrivateCredential readWithCertificate(Path keyFile, Path certificateFile) {
        return readWithCertificate(keyFile, certificateFile, NO_PASSWORD);
    }

    /** Reads like {@link #readWithCertificate(Path, Path)}, a key that has a password. */
    public static PrivateCredential readWithCertificate(Path keyFile, Path certificateFile, char[] password) {
        return readPrivate(keyFile, password).withCertificate(readPublic(certificateFile, password));
    }

    /** Reads like {@link #readWithCertificate(Path, Path)}, from memory. */
    public static PrivateCredential parseWithCertificate(byte[] key, byte[] certificate) {
        return parsePrivate(key).withCertificate(parsePublic(certificate));
    }

    /** Reads like {@link #readWithCertificate(Path, Path)}, from two streams, which are left open. */
    public static PrivateCredential parseWithCertificate(InputStream key, InputStream certificate) {
        return parsePrivate(key).withCertificate(parsePublic(certificate));
    }

    /** Reads like {@link #readPrivate(Path)}, from memory. */
    public static PrivateCredential parsePrivate(byte[] content) {
        return parsePrivate(content, NO_PASSWORD);
    }

    /** Reads like {@link #readPrivate(Path, char[])}, from memory. An empty password means none. */
    public static PrivateCredential parsePrivate(byte[] content, char[] password) {
        PrivateCredential key = KeyFileContent.parse(content, "the given data", password, KeyFiles::toPrivate);
        if (key.algorithm().isStateful()) {
            throw StatefulKey.notCopied();
        }
        return key;
    }

    /** Reads like {@link #parsePrivate(byte[])}, from a stream, which is read to its end and left open. */
    public static PrivateCredential parsePrivate(InputStream content) {
        return parsePrivate(content, NO_PASSWORD);
    }

    /** Reads like {@link #parsePrivate(byte[], char[])}, from a stream, which is read to its end and left open. */
    public static PrivateCredential parsePrivate(InputStream content, char[] password) {
        return parsePrivate(SafeFiles.readStream(content, KeyEncoding.MAX_FILE_BYTES), password);
    }

    /** Writes a private key without a password, and its certificate: both files or neither. */
    public static void write(PrivateCredential credential, Path keyFile, Path certificateFile) {
        write(credential, keyFile, certificateFile, NO_PASSWORD);
    }

    /**
     * Writes a private key under a password, and its certificate: both files or neither. An empty password means none.
     *
     * @throws PqTrustException {@link Reason#FILE_EXISTS} if either is already there
     */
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

    /** Writes a private key alone, or as PKCS#12 with its certificates. An empty password means none. */
    public static void writePrivate(PrivateCredential credential, Path keyFile, char[] password) {
        StatefulKey state = credential.handle.state();
        if (state != null) {
            state.moveTo(keyFile, password);
        } else {
            byte[] key = KeyFileWriter.encodePrivate(
                    credential.handle.exportSecret(),
                    credential.publicCredential().certificates(),
                    keyFile,
                    password);
            SafeFiles.create(keyFile, key, SafeFiles.Access.OWNER);
        }
    }

    /** Writes a certificate and its chain, or a bare public key. */
    public static void writePublic(PublicCredential credential, Path file) {
        SafeFiles.create(
                file,
                KeyEncoding.encodePublic(credential.handle().info(), credential.certificates(), file),
                SafeFiles.Access.DEFAULT);
    }

    private static PublicCredential toPublic(KeyFileContent content) {
        List<X509Certificate> chain = content.onlyChain();
        return chain.isEmpty()
                ? new PublicCredential(ProviderPublicKey.of(content.onlyPublicKey()), List.of())
                : PublicCredential.of(chain);
    }

    private static PrivateCredential toPrivate(KeyFileContent content) {
        PrivateCredential key = PrivateCredential.imported(content.onlyPrivateKey());
        ProviderPublicKey publicHalf = key.publicCredential().handle();
        // The OID is compared first, because the file may also hold certificates whose keys cannot be loaded.
        List<X509Certificate> chain = content.chainOf(info -> info.getAlgorithm()
                        .getAlgorithm()
                        .equals(publicHalf.info().getAlgorithm().getAlgorithm())
                && ProviderPublicKey.of(info).fingerprint().equals(publicHalf.fingerprint()));
        return chain.isEmpty() ? key : key.withCertificate(PublicCredential.of(chain));
    }
}
