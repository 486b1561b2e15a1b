package org.pqtrust.pki;

import java.math.BigInteger;
import java.nio.file.Path;
import java.security.cert.CRLReason;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.pki.internal.shared.CaFolder;
import org.pqtrust.pki.internal.shared.Revocation;
import org.pqtrust.pki.internal.shared.Rollovers;
import org.pqtrust.pki.internal.shared.X509Parts;

/**
 * Hands a root's records to the folder of its next key. Every step can be repeated, and the successor signs nothing until the
 * last is done, so a takeover that is cut short loses no revocation.
 */
record CaSuccession(CaRecords predecessor, CaRecords successor) {
    /** Takes the records over, retires the predecessor, and returns the successor's CRL for both. */
    RevocationList run() {
        X509Certificate old = predecessor.chain().get(0);
        X509Certificate next = successor.chain().get(0);
        if (predecessor.publicKey().equals(successor.publicKey())
                || !X509Parts.isSelfIssued(old)
                || !X509Parts.isSelfIssued(next)) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "A root succeeds a root with another key; give the folders of two such roots.");
        }
        if (!old.getSubjectX500Principal().equals(next.getSubjectX500Principal())
                && !(Rollovers.hasCscaForm(old)
                        && Rollovers.hasCscaForm(next)
                        && Rollovers.inOneCountry(old.getSubjectX500Principal(), next.getSubjectX500Principal()))) {
            throw new PqTrustException(
                    Reason.NAME_MISMATCH,
                    "Only a CSCA's CRL counts under an earlier name, in its own country; give the new root the old one's subject.");
        }
        successor.requireNotRetired();
        return predecessor
                .folder()
                .locked(() -> successor.withKey(key -> {
                    CaFolder from = predecessor.folder();
                    CaFolder to = successor.folder();
                    successor.requireNotRetired();
                    if (from.certificatesIn(from.successorFile()).stream()
                            .noneMatch(named -> X509Parts.key(named).equals(successor.publicKey()))) {
                        predecessor.requireNotRetired();
                    }
                    predecessor.requireNoTakeover(null);
                    successor.requireNoTakeover(predecessor.publicKey());

                    // An earlier release would go on signing with a retired key, so both folders get a version that it
                    // refuses.
                    from.upgrade();
                    to.upgrade();
                    from.recordDueRevocation();
                    to.recordDueRevocation();
                    Map<BigInteger, Revocation> revoked = CaRevocations.complete(predecessor);
                    to.write(to.takeoverFile(), X509Parts.pem(List.of(old)));
                    from.write(from.successorFile(), X509Parts.pem(List.of(next)));
                    List<X509Certificate> issued =
                            from.serials().stream().map(from::issued).toList();
                    issued.forEach(to::inherit);
                    CaRevocations revocations = new CaRevocations(successor, successor.issuer(key));
                    revoked.forEach(to::revoke);
                    to.revokeCompromised(new Revocation(successor.now(), CRLReason.KEY_COMPROMISE));
                    merge(
                            to,
                            to.predecessorsFile(),
                            Stream.concat(Stream.of(old), from.certificatesIn(from.predecessorsFile()).stream()));
                    merge(
                            to,
                            to.linkFile(),
                            Stream.concat(
                                    issued.stream().filter(this::leadsToSuccessor),
                                    from.certificatesIn(from.linkFile()).stream()));

                    RevocationList list = revocations.publish(
                            CaRevocations.lastValidity(successor.crl().isPresent() ? successor : predecessor),
                            CaRevocations.lastNumber(predecessor));
                    from.delete(from.crlDueFile());
                    to.delete(to.takeoverFile());
                    return list;
                }));
    }

    private boolean leadsToSuccessor(X509Certificate certificate) {
        return Rollovers.isRootOrLink(certificate) && X509Parts.key(certificate).equals(successor.publicKey());
    }

    private static void merge(CaFolder folder, Path file, Stream<X509Certificate> more) {
        List<X509Certificate> all = Stream.concat(more, folder.certificatesIn(file).stream())
                .distinct()
                .toList();
        if (!all.isEmpty()) {
            folder.write(file, X509Parts.pem(all));
        }
    }
}
