package org.pqtrust.saml;

import java.util.List;
import java.util.stream.Stream;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.model.Demands;

/**
 * What a service provider asks of one login. Immutable: each method returns a changed copy. The service provider checks
 * the answer too, so an identity provider that ignores a demand cannot complete the login.
 */
public final class LoginOptions {
    private static final LoginOptions DEFAULTS = new LoginOptions(Demands.NONE);

    private final Demands demands;

    private LoginOptions(Demands demands) {
        this.demands = demands;
    }

    /** Returns options that ask for nothing. */
    public static LoginOptions defaults() {
        return DEFAULTS;
    }

    /** Demands that the user authenticates anew, even with a session at the identity provider. */
    public LoginOptions forceAuthn() {
        return new LoginOptions(
                new Demands(true, demands.passive(), demands.nameIdFormat(), demands.contextClasses(), Demands.EXACT));
    }

    /** Asks that the user is shown nothing. Without a session there, the login ends in {@link Reason#NO_PASSIVE}. */
    public LoginOptions passive() {
        return new LoginOptions(new Demands(
                demands.forceAuthn(), true, demands.nameIdFormat(), demands.contextClasses(), Demands.EXACT));
    }

    /** Demands a NameID of this format. */
    public LoginOptions requireNameIdFormat(String format) {
        return new LoginOptions(new Demands(
                demands.forceAuthn(),
                demands.passive(),
                Values.token(format, "NameID format"),
                demands.contextClasses(),
                Demands.EXACT));
    }

    /** Demands that the user authenticates in exactly one of these ways, the preferred one first. */
    public LoginOptions requireContextClass(String first, String... more) {
        List<String> classes = Stream.concat(Stream.of(first), Stream.of(more))
                .map(uri -> Values.token(uri, "authentication context class"))
                .toList();
        return new LoginOptions(
                new Demands(demands.forceAuthn(), demands.passive(), demands.nameIdFormat(), classes, Demands.EXACT));
    }

    Demands demands() {
        return demands;
    }
}
