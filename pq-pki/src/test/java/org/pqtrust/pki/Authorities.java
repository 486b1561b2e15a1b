package org.pqtrust.pki;

import java.math.BigInteger;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;

/** A root, an intermediate and a leaf in a folder. */
record Authorities(CertificateAuthority root, CertificateAuthority intermediate, PrivateCredential leaf) {
    static final CertificateProfile SIGNING = CertificateProfile.leaf(KeyPurpose.SIGNING);

    static Authorities in(Path folder, Algorithm root, Algorithm intermediate, Algorithm leaf) {
        CertificateAuthority top =
                CertificateAuthority.in(folder.resolve("root")).createRoot(root, "CN=Root", CertificateProfile.root());
        CertificateAuthority middle = CertificateAuthority.in(folder.resolve("ica"))
                .crlUrl("http://example.org/ica.crl")
                .createUnder(top, intermediate, "CN=Intermediate", CertificateProfile.intermediate());
        PrivateCredential key = PrivateCredential.generate(leaf);
        return new Authorities(
                top, middle, key.withCertificate(middle.issue(key.publicCredential(), "CN=leaf", SIGNING)));
    }

    static Authorities in(Path folder) {
        return in(folder, Algorithm.ML_DSA_65, Algorithm.ML_DSA_44, Algorithm.ML_DSA_44);
    }

    ChainValidator.Builder strict() {
        return ChainValidator.builder().trust(List.of(root.certificate()));
    }

    ChainValidator.Builder validator() {
        return strict().allowMissingCrls();
    }

    List<X509Certificate> chain() {
        return leaf.publicCredential().certificates();
    }

    static BigInteger serial(PublicCredential issued) {
        return issued.certificates().get(0).getSerialNumber();
    }

    static Clock after(Duration time) {
        return Clock.offset(Clock.systemUTC(), time);
    }
}
