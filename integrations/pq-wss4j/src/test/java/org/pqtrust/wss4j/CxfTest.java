package org.pqtrust.wss4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.pqtrust.wss4j.Soap.HYBRID;
import static org.pqtrust.wss4j.Soap.KEM;
import static org.pqtrust.wss4j.Soap.RSA;
import static org.pqtrust.wss4j.Soap.SIGNER;
import static org.pqtrust.wss4j.Soap.damage;
import static org.pqtrust.wss4j.Soap.encrypt;
import static org.pqtrust.wss4j.Soap.replace;
import static org.pqtrust.wss4j.Soap.send;
import static org.pqtrust.wss4j.Soap.sign;
import static org.pqtrust.wss4j.Soap.stockEncrypt;
import static org.pqtrust.wss4j.Soap.stockSign;
import static org.pqtrust.wss4j.Soap.timestamp;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.jws.WebService;
import javax.security.auth.callback.CallbackHandler;
import org.apache.cxf.Bus;
import org.apache.cxf.BusFactory;
import org.apache.cxf.endpoint.Server;
import org.apache.cxf.jaxws.JaxWsProxyFactoryBean;
import org.apache.cxf.jaxws.JaxWsServerFactoryBean;
import org.apache.cxf.logging.FaultListener;
import org.apache.wss4j.common.ext.WSPasswordCallback;
import org.apache.wss4j.dom.WSConstants;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.TestKeys;

/** A CXF client and a CXF server on loopback, with a relay between them that records and edits the messages. */
@Interop
class CxfTest {
    @WebService(targetNamespace = "urn:orders")
    public interface Orders {
        String order(String item);

        int upload(byte[] content);
    }

    public static class Shop implements Orders {
        @Override
        public String order(String item) {
            ORDERS.add(item);
            if (item.equals("unicorns")) {
                throw new IllegalArgumentException("Sold out");
            }
            return "Shipped " + item;
        }

        @Override
        public int upload(byte[] content) {
            return content.length;
        }
    }

    private static final Logger CXF_LOG = Logger.getLogger("org.apache.cxf");
    private static final PrivateCredential SERVER_SIGNER = TestKeys.key(SIGNER.algorithm(), "server");
    private static final PrivateCredential CLIENT_KEM = TestKeys.key(KEM.algorithm(), "client");
    private static final Map<String, Object> SETTINGS = Map.of("action", "Timestamp Signature Encrypt");
    private static final String REQUEST = Soap.ENVELOPE.replace("42 crates", "<arg0>tea</arg0>");
    private static final String COFFEE = "<o:order><arg0>coffee</arg0></o:order>";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final List<String> ORDERS = new CopyOnWriteArrayList<>();
    private static final List<String> WIRE = new CopyOnWriteArrayList<>();
    private static final List<Exception> SERVER_FAULTS = new CopyOnWriteArrayList<>();

    private static final PqWss4j CLIENT = PqWss4j.builder()
            .signWith(SIGNER)
            .encryptTo(KEM.publicCredential())
            .trust(SERVER_SIGNER.publicCredential(), RSA.publicCredential())
            .decryptWith(CLIENT_KEM)
            .policy(HYBRID)
            .build();
    private static final PqWss4j SERVER = PqWss4j.builder()
            .signWith(SERVER_SIGNER)
            .encryptTo(CLIENT_KEM.publicCredential())
            .trust(SIGNER.publicCredential(), RSA.publicCredential())
            .decryptWith(KEM, RSA)
            .policy(HYBRID)
            .build();

    private static volatile UnaryOperator<String> onRequest;
    private static volatile UnaryOperator<String> onResponse;
    private static Bus bus;
    private static Server server;
    private static HttpServer relay;
    private static String address;

    @BeforeAll
    static void start() throws IOException {
        CXF_LOG.setLevel(Level.OFF);
        bus = BusFactory.newInstance().createBus();
        address = "http://127.0.0.1:" + Ports.reserve() + "/orders";
        server = serve(address, SERVER, SETTINGS);
        relay = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        relay.createContext("/", exchange -> {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            WIRE.add(request);
            HttpResponse<String> response = post(address, "text/xml", onRequest.apply(request));
            WIRE.add(response.body());
            byte[] body = onResponse.apply(response.body()).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/xml; charset=UTF-8");
            exchange.sendResponseHeaders(response.statusCode(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        relay.start();
    }

    private static Server serve(String url, PqWss4j receiver, Map<String, Object> inbound) {
        JaxWsServerFactoryBean factory = new JaxWsServerFactoryBean();
        factory.setBus(bus);
        factory.setServiceClass(Orders.class);
        factory.setServiceBean(new Shop());
        factory.setAddress(url);
        FaultListener listener = (fault, description, message) -> !SERVER_FAULTS.add(fault);
        factory.setProperties(new HashMap<>(Map.of(FaultListener.class.getName(), listener)));
        factory.getInInterceptors().add(PqCxf.inInterceptor(receiver, inbound));
        factory.getOutInterceptors().add(PqCxf.outInterceptor(SERVER, SETTINGS));
        factory.getOutFaultInterceptors().add(PqCxf.outInterceptor(SERVER, SETTINGS));
        return factory.create();
    }

    @AfterAll
    static void stop() {
        relay.stop(0);
        server.destroy();
        bus.shutdown(true);
    }

    @BeforeEach
    void reset() {
        onRequest = UnaryOperator.identity();
        onResponse = UnaryOperator.identity();
        ORDERS.clear();
        WIRE.clear();
        SERVER_FAULTS.clear();
    }

    private static HttpResponse<String> post(String url, String type, String body) throws IOException {
        try {
            return HTTP.send(
                    HttpRequest.newBuilder(URI.create(url))
                            .header("Content-Type", type)
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private static Orders client() {
        return client("http://127.0.0.1:" + relay.getAddress().getPort() + "/", SETTINGS, Map.of());
    }

    private static Orders client(String url, Map<String, Object> outbound, Map<String, Object> properties) {
        JaxWsProxyFactoryBean factory = new JaxWsProxyFactoryBean();
        factory.setBus(bus);
        factory.setAddress(url);
        factory.setProperties(new HashMap<>(properties));
        factory.getOutInterceptors().add(PqCxf.outInterceptor(CLIENT, outbound));
        factory.getInInterceptors().add(PqCxf.inInterceptor(CLIENT, SETTINGS));
        return factory.create(Orders.class);
    }

    private static Reason reasonOf(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof PqTrustException refusal) {
                return refusal.reason();
            }
        }
        throw new AssertionError("No refusal among the causes", thrown);
    }

    /** Whatever the reason, the client gets the same fault and the service is not called. */
    private void serverRefuses(Reason reason, UnaryOperator<String> edit) {
        reset();
        onRequest = edit;
        assertThatThrownBy(() -> client().order("tea"))
                .hasMessage("A security error was encountered when verifying the message");
        assertThat(SERVER_FAULTS).map(CxfTest::reasonOf).containsExactly(reason);
        assertThat(ORDERS).isEmpty();
    }

    private void clientRefuses(Reason reason, UnaryOperator<String> edit) {
        onResponse = edit;
        assertThat(reasonOf(catchThrowable(() -> client().order("tea")))).isEqualTo(reason);
    }

    @Test
    void runsAHybridExchange() {
        assertThat(client().order("green tea")).isEqualTo("Shipped green tea");
        assertThat(WIRE)
                .hasSize(2)
                .allSatisfy(message -> assertThat(message)
                        .contains(SIGNER.algorithm().xmlUri(), KEM.algorithm().xmlUri())
                        .doesNotContain("green tea"));
    }

    @Test
    void readsWhatPlainWss4jSent() throws IOException {
        assertThat(post(address, "text/xml", send(REQUEST, timestamp(300), sign(SIGNER), encrypt(KEM)))
                        .statusCode())
                .isEqualTo(200);
        assertThat(ORDERS).containsExactly("tea");
    }

    @Test
    void protectsTheServicesFaults() {
        assertThatThrownBy(() -> client().order("unicorns")).hasMessage("Sold out");
        assertThat(WIRE.get(1)).doesNotContain("Sold out");
    }

    @Test
    void keepsAUsernameTokenAndEncryptsIt() {
        CallbackHandler passwords = callbacks -> ((WSPasswordCallback) callbacks[0]).setPassword("open sesame");
        Server withLogin = serve(
                address + "-login",
                SERVER,
                Map.of("action", "Timestamp UsernameToken", "passwordCallbackRef", passwords));
        String token = "{Element}{" + WSConstants.WSSE_NS + "}UsernameToken";
        Map<String, Object> outbound = Map.of(
                "action",
                "Timestamp UsernameToken",
                "user",
                "alice",
                "passwordCallbackRef",
                passwords,
                "signatureParts",
                token,
                "encryptionParts",
                token);
        try {
            assertThat(client(address + "-login", outbound, Map.of()).order("tea"))
                    .isEqualTo("Shipped tea");
            assertThatThrownBy(
                            () -> client(address + "-login", SETTINGS, Map.of()).order("tea"))
                    .hasMessageContaining("security error");
            catchThrowable(() -> client("http://127.0.0.1:" + relay.getAddress().getPort() + "/", outbound, Map.of())
                    .order("tea"));
            assertThat(WIRE.get(0)).doesNotContain("alice", "UsernameToken>");
        } finally {
            withLogin.destroy();
        }
    }

    @Test
    void theServerRefusesADowngrade() {
        serverRefuses(Reason.CLASSICAL_NOT_ALLOWED, ignored -> send(REQUEST, stockSign(), encrypt(KEM)));
        serverRefuses(
                Reason.CLASSICAL_NOT_ALLOWED,
                ignored -> send(REQUEST, timestamp(300), sign(SIGNER), stockEncrypt(WSConstants.AES_256_GCM)));
    }

    @Test
    void theServerRefusesWhatWasStripped() {
        serverRefuses(Reason.SIGNATURE_MISSING, replace("<ds:Signature .*</ds:Signature>", ""));
        serverRefuses(Reason.ENCRYPTION_REQUIRED, ignored -> send(REQUEST, timestamp(300), sign(SIGNER)));
        serverRefuses(Reason.SIGNATURE_MISSING, ignored -> REQUEST);
    }

    @Test
    void theServerRefusesWhatWasAltered() {
        serverRefuses(Reason.SIGNATURE_INVALID, damage("<ds:SignatureValue>"));
        serverRefuses(Reason.DECRYPTION_FAILED, damage("<xenc:CipherValue>"));
        serverRefuses(Reason.DECRYPTION_FAILED, damage("<soap:Body.*<xenc:CipherValue>"));
    }

    @Test
    void theServerRefusesASignedBodyThatWasMovedIntoTheNewOne() {
        serverRefuses(
                Reason.ROOT_NOT_COVERED,
                ignored -> withNewBody("</soap:Header><soap:Body>" + COFFEE + "$1</soap:Body>"));
    }

    /** CXF takes the first Body that it meets as the envelope's, even one in the header. So the signed one is what it reads. */
    @Test
    void theServiceNeverSeesANewBodyWhenTheSignedOneIsMovedIntoTheHeader() throws IOException {
        String signed = send(REQUEST, timestamp(300), sign(SIGNER));
        String moved = replace(
                        "</soap:Header>(<soap:Body.*</soap:Body>)",
                        "$1</soap:Header><soap:Body>" + COFFEE + "</soap:Body>")
                .apply(signed);
        Server signedOnly = serve(
                address + "-signed",
                PqWss4j.builder().trust(SIGNER.publicCredential()).build(),
                Map.of("action", "Timestamp"));
        try {
            post(address + "-signed", "text/xml", moved);
            assertThat(ORDERS).containsExactly("tea");
        } finally {
            signedOnly.destroy();
        }
        serverRefuses(Reason.ENCRYPTION_REQUIRED, ignored -> moved);
        serverRefuses(
                Reason.MESSAGE_MALFORMED,
                ignored -> withNewBody("$1</soap:Header><soap:Body>" + COFFEE + "</soap:Body>"));
    }

    /** Returns a signed request whose Body, {@code $1}, is rearranged, and which is then encrypted, as anyone can. */
    private static String withNewBody(String layout) {
        return send(
                replace("</soap:Header>(<soap:Body.*</soap:Body>)", layout)
                        .apply(send(REQUEST, timestamp(300), sign(SIGNER))),
                encrypt(KEM));
    }

    @Test
    void theServerRefusesAReplay() {
        client().order("tea");
        String recorded = WIRE.get(0);
        serverRefuses(Reason.REPLAYED, ignored -> recorded);
    }

    @Test
    void theClientRefusesAResponseThatWasDowngradedStrippedOrAltered() {
        clientRefuses(Reason.CLASSICAL_NOT_ALLOWED, ignored -> send(REQUEST, stockSign(), encrypt(CLIENT_KEM)));
        clientRefuses(Reason.SIGNATURE_MISSING, replace("<ds:Signature .*</ds:Signature>", ""));
        clientRefuses(Reason.ENCRYPTION_REQUIRED, ignored -> send(REQUEST, timestamp(300), sign(SERVER_SIGNER)));
        clientRefuses(Reason.SIGNATURE_INVALID, damage("<ds:SignatureValue>"));
        clientRefuses(Reason.DECRYPTION_FAILED, damage("<soap:Body.*<xenc:CipherValue>"));
    }

    @Test
    void theClientRefusesAnUnprotectedFault() {
        clientRefuses(
                Reason.SIGNATURE_MISSING,
                ignored -> Soap.ENVELOPE.replace(
                        Soap.ORDER,
                        "<soap:Fault><faultcode>soap:Server</faultcode><faultstring>Pay elsewhere</faultstring></soap:Fault>"));
    }

    @Test
    void attachmentsAreRefusedInBothDirections() throws IOException {
        Orders mtom = client(address, SETTINGS, Map.of("mtom-enabled", true));
        assertThat(reasonOf(catchThrowable(() -> mtom.upload(new byte[8192])))).isEqualTo(Reason.MESSAGE_UNSUPPORTED);

        SERVER_FAULTS.clear();
        post(
                address,
                "multipart/related; type=\"text/xml\"; boundary=part",
                "--part\r\nContent-Type: text/xml\r\n\r\n" + send(REQUEST, timestamp(300), sign(SIGNER), encrypt(KEM))
                        + "\r\n--part\r\nContent-Type: text/plain\r\nContent-ID: <extra>\r\n\r\nunsigned\r\n--part--\r\n");
        assertThat(SERVER_FAULTS).map(CxfTest::reasonOf).contains(Reason.MESSAGE_UNSUPPORTED);
        assertThat(ORDERS).isEmpty();
    }
}
