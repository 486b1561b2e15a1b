package org.pqtrust.hub.internal.web;

import java.util.HashMap;
import java.util.Map;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** The hub's own pages. They run no script. */
public final class Page {
    private static final String STYLE = """
            :root{color-scheme:light dark}body{font:1rem/1.5 system-ui,sans-serif;max-width:36rem;margin:2rem auto;padding:0 1rem}\
            input,button{font:inherit;padding:.5rem}form{display:flex;gap:.5rem}input{flex:1}ul{list-style:none;padding:0}\
            li a{display:block;padding:.6rem .2rem;border-bottom:1px solid #8884;overflow-wrap:anywhere}small{opacity:.75}""";
    private static final String POLICY = "default-src 'none'; style-src " + HtmlTemplate.hashSource(STYLE);

    private static final HtmlTemplate DISCOVERY = new HtmlTemplate("discovery", Page.class::getResourceAsStream);
    private static final HtmlTemplate FAILURE = new HtmlTemplate("failure", Page.class::getResourceAsStream);

    private Page() {}

    /** Returns the page on which a user chooses an identity provider, with the values that its template names. */
    public static Reply discovery(Map<String, ?> values) {
        return render(200, DISCOVERY, "Choose your organisation", values);
    }

    /** Returns the page for a failed login. It shows only a reference to the audit log's line, which has the cause. */
    public static Reply failure(int status, Exchange exchange, String reference) {
        return render(
                status,
                FAILURE,
                "The login did not work",
                Map.of("serverFault", status >= 500, "reference", reference));
    }

    private static Reply render(int status, HtmlTemplate template, String title, Map<String, ?> values) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(Map.of("title", title, "style", STYLE));
        return Reply.html(status, template.render(all), POLICY);
    }
}
