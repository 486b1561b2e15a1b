package org.pqtrust.cli.demo;

import java.util.List;
import java.util.stream.Stream;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.store.StateStore;

/**
 * The served demo's identity provider and service provider for one mode.
 *
 * @param sample the messages of one login and logout, whose sizes the home page compares
 */
public record DemoParties(
        DemoMode mode, String idpId, IdentityProvider idp, ServiceProvider sp, List<CapturedMessage> sample) {
    static final String USER = "alice@example.org";

    /** The attribute that carries the typed name. The hub replaces the NameID, but passes this on. */
    static final String NAME_ATTRIBUTE = "displayName";

    /**
     * The capacity of each party's store. Anyone who reaches the port can start logins, so the store must be bounded.
     */
    private static final int RECORDS = 10_000;

    static DemoParties generate(DemoMode mode, String idpUrl, String spUrl) {
        DemoKeys keys = DemoKeys.generate(mode).forLogout();
        String idpId = idpUrl + "/" + mode.label();
        String spId = spUrl + "/" + mode.label();
        IdentityProvider idp =
                keys.identityProvider(idpId, spId).store(boundedStore()).build();
        ServiceProvider sp =
                keys.serviceProvider(idpId, spId).store(boundedStore()).build();

        LoginRequest request = sp.startLogin(idpId);
        BrowserMessage response =
                idp.respond(idp.verifyRequest(request.message().fields()), user(USER));
        VerifiedLogin login = sp.finishLogin(response.fields(), request.state());
        BrowserMessage logout = sp.logout().start(login.session(), null);
        BrowserMessage answer =
                idp.logout().answer(idp.logout().verify(Incoming.form(logout.fields())), LogoutResult.COMPLETE);
        List<CapturedMessage> sample = Stream.of(request.message(), response, logout, answer)
                .map(message -> CapturedMessage.of(message.fields()))
                .toList();
        return new DemoParties(mode, idpId, idp, sp, sample);
    }

    static Authentication user(String name) {
        return Authentication.of(name).withAttribute(NAME_ATTRIBUTE, name).withAttribute("role", "staff");
    }

    static StateStore boundedStore() {
        return StateStore.inMemory(RECORDS);
    }

    DemoSp.Connection connection() {
        return new DemoSp.Connection(mode.label(), idpId, sp);
    }

    DemoIdp.Tenant tenant() {
        return new DemoIdp.Tenant(mode.label(), "Identity provider", idp);
    }
}
