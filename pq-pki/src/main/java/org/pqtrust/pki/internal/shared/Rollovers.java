package org.pqtrust.pki.internal.shared;

import java.security.cert.X509Certificate;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.pqtrust.core.internal.shared.X509Signatures;

/** Recognises the certificates by which a root vouches for its next key, and the roots of ICAO Doc 9303-12 that do so. */
public final class Rollovers {
    /** ICAO's extension in a link that also changes the root's name. Its value is NULL. */
    public static final ASN1ObjectIdentifier NAME_CHANGE = new ASN1ObjectIdentifier("2.23.136.1.1.6.1");

    private Rollovers() {}

    /**
     * Returns whether a certificate has the form of one authority's word about its own key: a self-signed root or a link. A link to a new
     * name stays in its country, and says that it is one or has a CSCA's form, since some states leave the extension out.
     */
    public static boolean isRootOrLink(X509Certificate certificate) {
        return certificate.getBasicConstraints() >= 0
                && (X509Parts.isSelfIssued(certificate)
                        || (inOneCountry(certificate.getSubjectX500Principal(), certificate.getIssuerX500Principal())
                                && (certificate.getExtensionValue(NAME_CHANGE.getId()) != null
                                        || hasCscaForm(certificate))));
    }

    /**
     * Returns whether a certificate is a link from its issuer's key, and no subordinate authority's. A change of name must be marked
     * as one, unless the issuer may have no authority below it.
     */
    public static boolean isLink(X509Certificate issuer, X509Certificate certificate) {
        return isRootOrLink(certificate)
                && (X509Parts.isSelfIssued(certificate)
                        || certificate.getExtensionValue(NAME_CHANGE.getId()) != null
                        || (issuer.getBasicConstraints() == 0 && isRootOrLink(issuer)));
    }

    /** Returns whether a certificate has the form of a Country Signing CA's. */
    public static boolean hasCscaForm(X509Certificate certificate) {
        return certificate.getBasicConstraints() == 0
                && certificate.getExtensionValue(Extension.privateKeyUsagePeriod.getId()) != null;
    }

    public static boolean inOneCountry(X500Principal first, X500Principal second) {
        String country = X509Parts.country(X500Name.getInstance(first.getEncoded()));
        return !country.isEmpty() && country.equals(X509Parts.country(X500Name.getInstance(second.getEncoded())));
    }

    /** Returns whether a certificate's own signature is post-quantum or composite, whatever key it certifies. */
    public static boolean hasPostQuantumSignature(X509Certificate certificate) {
        return X509Signatures.isPostQuantum(certificate.getSigAlgOID());
    }
}
