package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLASSICAL;
import static org.pqtrust.hub.TestHub.CLIENT;
import static org.pqtrust.hub.TestHub.PURE;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.testing.Edits;

/** What the discovery page lists, and what its search finds. */
class DiscoveryTest {
    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "clients: {app: {" + CLIENT + "}}");
    }

    static EntityInfo named(LocalizedText name) {
        return EntityInfo.builder().displayName(name).build();
    }

    static Map<String, EntityInfo> universities() {
        return Map.of(
                "uit",
                        EntityInfo.builder()
                                .displayName(LocalizedText.of("en", "The Arctic University")
                                        .and("nb", "Universitetet i Troms\u00f8"))
                                .scope("uit.no")
                                .keywords(LocalizedText.of("en", "northern+lights"))
                                .build(),
                "ul", named(LocalizedText.of("pl", "Uniwersytet \u0141\u00f3dzki, \u0141\u00f3d\u017a")),
                "jlu", named(LocalizedText.of("de", "Universit\u00e4t Gie\u00dfen")),
                "uzh", named(LocalizedText.of("en", "UZH").and("de", "Universit\u00e4t Z\u00fcrich")),
                "kcl", named(LocalizedText.of("en", "King\u2019s College London")),
                "lmu", named(LocalizedText.of("en", "LMU Munich").and("de", "LMU Mu\u0308nchen")),
                "ekpa",
                        named(
                                LocalizedText.of(
                                        "el",
                                        "\u03a0\u03b1\u03bd\u03b5\u03c0\u03b9\u03c3\u03c4\u03ae\u03bc\u03b9\u03bf \u0391\u03b8\u03b7\u03bd\u03ce\u03bd")));
    }

    private List<String> listed(String url, String... headers) {
        return visitor.get(url, headers).html().select("button[name=idp]").eachAttr("value").stream()
                .map(id -> id.replaceAll("https://|\\.example", ""))
                .toList();
    }

    @Test
    void aSearchFindsANameInAnyLanguageHoweverItIsTyped() throws IOException {
        hub.list(universities());
        String page = hub.authorize(visitor, "app", "").location();
        Map.ofEntries(
                        entry("tromso", "uit"),
                        entry("Tromsoe", "uit"),
                        entry("lights", "uit"),
                        entry("uit.no", "uit"),
                        entry("ola@post.uit.no", "uit"),
                        entry("lodz", "ul"),
                        entry("giessen", "jlu"),
                        entry("zuerich", "uzh"),
                        entry("zurich", "uzh"),
                        entry("kings college", "kcl"),
                        entry("college king's", "kcl"),
                        entry("M\u00fcnchen", "lmu"),
                        entry("muenchen", "lmu"),
                        entry("\u0391\u0398\u0397\u039d\u03a9\u039d", "ekpa"))
                .forEach((search, idp) -> assertThat(listed(page + "&" + Visitor.encode(Map.of("q", search))))
                        .as(search)
                        .containsExactly(idp));
        assertThat(listed(page + "&q=kings+munich")).isEmpty();
        assertThat(visitor.get(page, "Accept-Language", "de-CH, en;q=0.5").body())
                .contains("Universit\u00e4t Z\u00fcrich", "The Arctic University")
                .doesNotContain("UZH");
        assertThat(visitor.get(page, "Accept-Language", "-;q=,").body()).contains("UZH");
    }

    @Test
    void refusedAndHiddenIdentityProvidersAreLeftOutAndEarlierChoicesComeFirst() throws IOException {
        hub.idp("old", CLASSICAL);
        IdentityProvider last = hub.idp("z", PURE);
        hub.list(Map.of(
                "a",
                EntityInfo.empty(),
                "hidden",
                EntityInfo.builder()
                        .entityAttribute(SamlAttribute.of(
                                EntityInfo.ENTITY_CATEGORY,
                                SamlAttributeValue.text("http://refeds.org/category/hide-from-discovery")))
                        .build()));
        String page = hub.authorize(visitor, "app", "").location();
        assertThat(listed(page)).containsExactly("a", "z");
        TestHub.answer(visitor, visitor.get(page.replace("/choose", "/login") + "&idp=https://z.example"), last, ALICE)
                .location();
        assertThat(listed(page)).containsExactly("z", "a");
        String rules =
                "identityProviders: {default: {allowClassical: true}}\nclients: {app: {" + CLIENT + ", floor: %s}}";
        hub.configure(rules.formatted("classical"));
        assertThat(listed(page)).containsExactly("z", "a", "old");
        hub.configure(rules.formatted("post-quantum"));
        assertThat(listed(page)).containsExactly("z", "a");
    }

    @Test
    void anOperatorReplacesTheLogoAndTheTexts() throws IOException {
        Files.writeString(hub.folder.resolve("logo.svg"), "<svg xmlns='http://www.w3.org/2000/svg'/>");
        Files.write(hub.folder.resolve("de.yaml"), Edits.bytes("\ufeffchooseTitle: W\u00e4hlen <Sie>\r\n"));
        hub.configure(
                "clients: {app: {" + CLIENT
                        + ", name: Library}}\npages: {logo: logo.svg, helpUrl: 'mailto:help@example.org', texts: {de: de.yaml}}");
        String page = hub.authorize(visitor, "app", "").location();
        Visitor.Answer german = visitor.get(page, "Accept-Language", "fr, de-AT;q=0.8");
        assertThat(german.heading()).isEqualTo("W\u00e4hlen <Sie>");
        assertThat(german.body())
                .contains(
                        "lang=\"de\"",
                        "data:image/svg+xml;base64,",
                        "mailto:help@example.org",
                        "Library",
                        "No organisation was found");
        assertThat(visitor.get(page).heading()).isEqualTo("Choose your organisation");
        Files.writeString(hub.folder.resolve("de.yaml"), "choseTitle: x");
        assertThat(assertRefused(Reason.INVALID_ARGUMENT, hub.hub::reload))
                .hasMessageContainingAll("de.yaml", "choseTitle");
    }
}
