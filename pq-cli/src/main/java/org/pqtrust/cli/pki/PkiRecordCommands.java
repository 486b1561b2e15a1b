package org.pqtrust.cli.pki;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CRLReason;
import java.security.cert.X509Certificate;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.emrtd.CertificateLint;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.RevocationList;
import org.pqtrust.pki.internal.shared.CaFolder;
import org.pqtrust.pki.internal.shared.Rollovers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that act on what an authority has issued. */
final class PkiRecordCommands {
    private static final String WHICH = "The certificate's file, or its serial number in hexadecimal.";

    private PkiRecordCommands() {}

    /**
     * Returns the serial number that the argument gives, in hexadecimal or as a certificate's file. A file must hold
     * exactly the certificate that this authority issued, because another authority's certificate could have the same
     * serial number.
     */
    private static BigInteger serial(Terminal terminal, String given, Path folder) {
        String digits = given.replaceFirst("(?i)^0x", "").replace(":", "");
        if (digits.matches("\\p{XDigit}{1,40}") && !Files.exists(Path.of(digits))) {
            return new BigInteger(digits, 16);
        }
        X509Certificate certificate =
                KeyOptions.certificates(terminal, Path.of(given)).get(0);
        if (!new CaFolder(folder).issued(certificate.getSerialNumber()).equals(certificate)) {
            throw new PqTrustException(
                    Reason.CERTIFICATE_UNKNOWN, "This authority did not issue " + quote(given) + "; check the folder.");
        }
        return certificate.getSerialNumber();
    }

    @Command(
            name = "renew",
            description = "Issue a certificate again, from now. A root renews its own with DIR/ca.pem.")
    static final class Renew extends Action {
        @Mixin
        AuthorityOptions authority;

        @Parameters(index = "1", paramLabel = "CERT", description = WHICH)
        String certificate;

        @Option(names = "--out", paramLabel = "F", description = "Write here instead of to standard output.")
        @Nullable
        Path out;

        @Override
        public void run(Terminal terminal) {
            Terminal.checkNew(out);
            CertificateAuthority issuer = authority.openToSign(terminal);
            PkiReports.deliver(terminal, issuer.renew(serial(terminal, certificate, authority.folder)), out, issuer);
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a certificate for good, and write a new DIR/crl.pem for you to publish.")
    static final class Revoke extends Action {
        @Mixin
        AuthorityOptions authority;

        @Parameters(index = "1", paramLabel = "CERT", description = WHICH)
        String certificate;

        @Option(
                names = "--reason",
                paramLabel = "R",
                description =
                        "Such as key-compromise, ca-compromise, superseded or cessation-of-operation (default: unspecified).")
        CRLReason reason = CRLReason.UNSPECIFIED;

        @Override
        public void run(Terminal terminal) {
            CertificateAuthority issuer = authority.openToSign(terminal);
            Report report = PkiReports.crl(issuer.revoke(serial(terminal, certificate, authority.folder), reason))
                    .add(
                            "out",
                            "Written to",
                            new CaFolder(authority.folder).crlFile().toString());
            terminal.report(PkiReports.withSignaturesLeft(report, issuer, terminal));
        }
    }

    @Command(name = "crl", description = "Sign a new CRL. It is also kept as DIR/crl.pem.")
    static final class NewCrl extends Action {
        @Mixin
        AuthorityOptions authority;

        @Option(names = "--days", paramLabel = "N", description = "How long it is valid (default: 30).")
        int days = 30;

        @Option(
                names = "--out",
                paramLabel = "F",
                description = "Write here instead of to standard output: PEM, or by name .der or .crl.")
        @Nullable
        Path out;

        @Override
        public void run(Terminal terminal) {
            CertificateAuthority issuer = authority.openToSign(terminal);
            RevocationList list = issuer.newCrl(Duration.ofDays(days));
            if (Rollovers.hasCscaForm(issuer.certificate())) {
                CertificateLint.ofCrl(list)
                        .forEach(
                                finding -> terminal.note("the CRL departs from ICAO's profile for a CSCA: " + finding));
            }
            terminal.deliver(
                    Terminal.wantsDer(out) ? list.encoded() : list.pem().getBytes(US_ASCII),
                    out,
                    SafeFiles.Access.DEFAULT,
                    PkiReports.withSignaturesLeft(PkiReports.crl(list), issuer, terminal));
        }
    }
}
