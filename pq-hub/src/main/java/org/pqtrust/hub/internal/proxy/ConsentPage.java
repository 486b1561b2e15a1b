package org.pqtrust.hub.internal.proxy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.pqtrust.hub.internal.pages.Pages;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.hub.internal.web.RecentList;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.ServiceDescription;

/** Shows a user what a service is about to learn. A consent is remembered in the browser alone, so removing the hub's cookies withdraws it. */
final class ConsentPage {
    /** The texts that name the attributes that federations use most, by the end of their OID, URN or claim name. */
    private static final Map<String, String> LABELS = Stream.of(
                    "labelEmail|0.9.2342.19200300.100.1.3 mail email",
                    "labelName|2.16.840.1.113730.3.1.241 2.5.4.3 displayName cn name",
                    "labelGivenName|2.5.4.42 givenName given_name",
                    "labelSurname|2.5.4.4 sn family_name",
                    "labelUserName|1.3.6.1.4.1.5923.1.1.1.6 0.9.2342.19200300.100.1.1 eduPersonPrincipalName uid preferred_username",
                    "labelAffiliation|1.3.6.1.4.1.5923.1.1.1.1 1.3.6.1.4.1.5923.1.1.1.9 eduPersonAffiliation eduPersonScopedAffiliation",
                    "labelEntitlements|1.3.6.1.4.1.5923.1.1.1.7 eduPersonEntitlement",
                    "labelOrganisation|1.3.6.1.4.1.25178.1.2.9 2.5.4.10 schacHomeOrganization identity-provider")
            .map(row -> row.split("\\|", 2))
            .flatMap(row -> Stream.of(row[1].split(" ", -1)).map(name -> Map.entry(name, row[0])))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** An attribute, as the template shows it. */
    record Row(String label, List<String> texts) {}

    private final Pages pages;
    private final RecentList remembered;
    private final SecretKey secret;

    ConsentPage(Pages pages, Cookies cookies, SecretKey secret) {
        this.pages = pages;
        this.remembered = new RecentList(cookies, "consents", 32, Duration.ofDays(180));
        this.secret = secret;
    }

    boolean isRemembered(PendingProxyLogin pending, AuthenticatedUser user, Exchange exchange) {
        return user.disclosure().subject() != null
                && !pending.demands().consent()
                && remembered.in(exchange).contains(entry(pending, user));
    }

    /** Returns the cookie that remembers this consent. */
    String remember(PendingProxyLogin pending, AuthenticatedUser user, Exchange exchange) {
        return remembered.with(entry(pending, user), exchange);
    }

    Reply show(String id, ServiceDescription service, Disclosure disclosure, Exchange exchange) {
        Disclosure.Value subject = disclosure.subject();
        List<Row> rows = disclosure.attributes().stream()
                .map(attribute -> new Row(label(attribute, exchange), attribute.texts()))
                .toList();
        return pages.render(
                200,
                Pages.Template.CONSENT,
                "consent",
                Map.of(
                        "id",
                        id,
                        "serviceName",
                        service.nameFor(exchange),
                        "privacyUrl",
                        service.privacyUrlFor(exchange),
                        "nameId",
                        subject != null && disclosure.passedOn() ? subject.content() : "",
                        "lasting",
                        subject != null,
                        "attributes",
                        rows),
                exchange);
    }

    private String label(Disclosure.Attribute attribute, Exchange exchange) {
        String text = LABELS.get(attribute.name().substring(attribute.name().lastIndexOf(':') + 1));
        return text != null
                ? pages.text(text, exchange)
                : Objects.requireNonNullElse(attribute.friendlyName(), attribute.name());
    }

    /** Returns what stands for one user's consent to exactly these values. It is keyed, so that the cookie does not reveal them. */
    private String entry(PendingProxyLogin pending, AuthenticatedUser user) {
        return RecentList.entryFor(
                UpstreamUser.derive(secret, "consent", pending.service(), user.idp(), Json.write(user.disclosure())));
    }
}
