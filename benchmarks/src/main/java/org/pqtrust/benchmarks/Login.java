package org.pqtrust.benchmarks;

import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A whole login without the network: one signed request, and one signed response with an encrypted assertion. */
interface Login {
    String IDP = "https://idp.example.org";
    String LOGIN_URL = IDP + "/login";
    String SP = "https://sp.example.org";
    String CONSUMER_URL = SP + "/acs";
    String USER = "alice@example.org";
    Map<String, String> ATTRIBUTES = Map.of("displayName", "Alice Example", "mail", USER, "role", "staff");

    /** What the service provider learned, and the base64 messages that it took. */
    record Outcome(String nameId, Map<String, List<String>> attributes, String request, String response) {
        int xmlBytes() {
            return Base64.getDecoder().decode(request).length
                    + Base64.getDecoder().decode(response).length;
        }
    }

    Outcome run() throws Exception;

    /** Returns each algorithm with the provider that runs it. */
    String providers() throws Exception;
}
