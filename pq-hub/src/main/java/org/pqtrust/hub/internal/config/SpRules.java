package org.pqtrust.hub.internal.config;

import java.util.function.Consumer;
import org.pqtrust.saml.TrustedSp;

/**
 * How a service provider is treated.
 *
 * @param settings applies the rules that the SAML library enforces
 * @param ignoreContext whether the authentication contexts that it asks for are passed over
 * @param nameAuthority whether its assertions name the identity provider as their AuthenticatingAuthority
 */
public record SpRules(
        Consumer<TrustedSp.Builder> settings,
        boolean unsolicited,
        boolean ignoreContext,
        boolean nameAuthority,
        ReleaseRules release,
        AdmissionRules admission,
        Presentation presentation) {}
