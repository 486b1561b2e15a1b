package org.pqtrust.saml.internal.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an AuthnRequest asks of the login.
 *
 * @param comparison how an authentication context must relate to {@code contextClasses}, SAML core 3.3.2.2.1
 * @param subject the user who must log in; null for any
 */
public record AuthnRequirements(
        boolean forceAuthn,
        boolean passive,
        @Nullable String nameIdFormat,
        List<String> contextClasses,
        String comparison,
        AssertionData.@Nullable NameId subject) {
    public static final String EXACT = "exact";
    public static final AuthnRequirements NONE = new AuthnRequirements(false, false, null, List.of(), EXACT, null);

    /** SAML core 3.4.1.1: not a format, but a request for an encrypted NameID of any format. */
    public static final String ENCRYPTED = "urn:oasis:names:tc:SAML:2.0:nameid-format:encrypted";

    public boolean encryptedNameId() {
        return ENCRYPTED.equals(nameIdFormat);
    }

    public AuthnRequirements withoutContext() {
        return new AuthnRequirements(forceAuthn, passive, nameIdFormat, List.of(), EXACT, subject);
    }
}
