package org.pqtrust.hub.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ibm.icu.util.ULocale;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.hub.internal.config.PageSettings;
import org.pqtrust.hub.internal.web.ErrorPages;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.ServiceDescription;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** Renders the hub's own pages, in the browser's language and with the operator's logo and texts. Each works without script. */
public final class Pages implements ErrorPages {
    /** The templates. Each is a resource of its name in small letters. */
    public enum Template {
        DISCOVERY,
        CONSENT,
        LOGOUT,
        PROBLEM
    }

    private static final String STYLE = resource("page.css");
    private static final String SEARCH_SCRIPT = resource("search.js");
    private static final String POLICY = "default-src 'none'; img-src data:; connect-src 'self'; style-src "
            + HtmlTemplate.hashSource(STYLE) + "; script-src " + HtmlTemplate.hashSource(SEARCH_SCRIPT);
    private static final Map<Template, HtmlTemplate> TEMPLATES = Stream.of(Template.values())
            .collect(Collectors.toMap(
                    name -> name,
                    name -> new HtmlTemplate(name.name().toLowerCase(Locale.ROOT), Pages.class::getResourceAsStream)));

    private final PageSettings settings;

    public Pages(PageSettings settings) {
        this.settings = settings;
    }

    /**
     * Renders a page.
     *
     * @param topic chooses the heading: the text whose name is this and {@code Title}. The one with {@code Text} is the template's {@code lead}.
     */
    public Reply render(int status, Template template, String topic, Map<String, ?> values, Exchange exchange) {
        String language = languageFor(exchange);
        Map<String, String> texts = requireNonNull(settings.texts().get(language));
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(Map.of(
                "text",
                texts,
                "title",
                requireNonNull(texts.get(topic + "Title")),
                "lead",
                texts.getOrDefault(topic + "Text", ""),
                "language",
                language,
                "direction",
                ULocale.forLanguageTag(language).isRightToLeft() ? "rtl" : "ltr",
                "style",
                STYLE,
                "script",
                SEARCH_SCRIPT,
                "logo",
                Objects.requireNonNullElse(settings.logo(), ""),
                "helpUrl",
                Objects.requireNonNullElse(settings.helpUrl(), "")));
        return Reply.html(status, requireNonNull(TEMPLATES.get(template)).render(all), POLICY);
    }

    /** Returns the page for a failure. It names only the kind of failure; the cause is in the audit log, under the reference. */
    @Override
    public Reply page(int status, Exchange exchange, String reference) {
        Problem problem = status >= 500
                ? Problem.FAULT
                : status == 429
                        ? Problem.BUSY
                        : status == 404 || status == 405
                                ? Problem.NOT_FOUND
                                : status == 408 ? Problem.EXPIRED : exchange.problem();
        ServiceDescription service = exchange.service();
        return render(
                status,
                Template.PROBLEM,
                problem.topic(),
                Map.of(
                        "reference",
                        reference,
                        "serviceName",
                        service == null ? "" : service.nameFor(exchange),
                        "homeUrl",
                        service == null ? "" : service.homeUrl(),
                        "discoveryUrl",
                        exchange.discoveryUrl()),
                exchange);
    }

    /** Returns one text, in the language in which this request's page is written. */
    public String text(String name, Exchange exchange) {
        return requireNonNull(
                requireNonNull(settings.texts().get(languageFor(exchange))).get(name));
    }

    private String languageFor(Exchange exchange) {
        return Objects.requireNonNullElse(
                Locale.lookupTag(exchange.languages(), settings.texts().keySet()), PageSettings.ENGLISH);
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Pages.class.getResourceAsStream(name))) {
            // Browsers hash an inline script or style after they have made its line ends plain.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
