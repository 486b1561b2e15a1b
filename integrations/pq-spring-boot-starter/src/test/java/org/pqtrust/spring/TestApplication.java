package org.pqtrust.spring;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.SpringExample;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.security.authentication.event.AbstractAuthenticationEvent;
import org.springframework.security.authentication.event.AbstractAuthenticationFailureEvent;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot application with the starter, on Tomcat in this process. */
final class TestApplication implements AutoCloseable {
    private static Path keyFolder;

    final String url;
    final ConfigurableApplicationContext context;

    /** Starts with the test keys, these beans and these properties. A property that starts with a dot is under pqtrust.saml. */
    TestApplication(String contextPath, List<Class<?>> beans, String... properties) {
        int port = Ports.reserve();
        url = "http://127.0.0.1:" + port + contextPath;
        context = new SpringApplicationBuilder(Pages.class)
                .sources(beans.toArray(Class[]::new))
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=" + port,
                        "server.servlet.context-path=" + contextPath,
                        "server.shutdown=immediate",
                        "spring.main.banner-mode=off",
                        "logging.level.root=warn",
                        "logging.level.org.apache.catalina.core.ContainerBase=info",
                        "spring.mustache.check-template-location=false",
                        "spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration,"
                                + "org.springframework.boot.autoconfigure.data.redis.RedisReactiveAutoConfiguration,"
                                + "org.springframework.boot.autoconfigure.data.redis.RedisRepositoriesAutoConfiguration",
                        "management.endpoint.health.show-details=always",
                        "pqtrust.saml.base-url=" + url)
                .properties(full(keys()))
                .properties(full(properties))
                .run();
    }

    static String[] full(String... properties) {
        return Stream.of(properties)
                .map(each -> each.startsWith(".") ? "pqtrust.saml" + each : each)
                .toArray(String[]::new);
    }

    static String[] keys() {
        return Stream.of("rsa", "ml-dsa", "ml-kem")
                .flatMap(name -> Stream.of(
                        ".keys." + name + ".private-key=" + keyFile(name + ".key"),
                        ".keys." + name + ".certificate=" + keyFile(name + ".crt")))
                .toArray(String[]::new);
    }

    static synchronized Path keyFile(String name) {
        try {
            if (keyFolder == null) {
                keyFolder = Files.createTempDirectory(Path.of("target"), "keys");
                SpringExample.writeKeys(keyFolder);
            }
            return keyFolder.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the property that trusts an identity provider under a name. */
    static String trust(String name, LoopbackIdp idp) {
        return ".idps." + name + ".metadata.location=" + idp.url + LoopbackIdp.DESCRIPTOR;
    }

    List<Object> events() {
        return context.getBean(Pages.class).events;
    }

    /** Returns the reason of the last refused login, as a listener to Spring's events learns it. */
    Reason lastRefusal() {
        AbstractAuthenticationFailureEvent event =
                (AbstractAuthenticationFailureEvent) events().get(events().size() - 1);
        return ((PqTrustException) event.getException().getCause()).reason();
    }

    double count(String name, String... tags) {
        return context.getBean(MeterRegistry.class).counter(name, tags).count();
    }

    @Override
    public void close() {
        context.close();
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @RestController
    static class Pages {
        final List<Object> events = new CopyOnWriteArrayList<>();

        @EventListener
        void note(AbstractAuthenticationEvent event) {
            events.add(event);
        }

        @RequestMapping({"/", "/deep", "/public/**", "/admin", "/hybrid", "/api/me", "/bye"})
        String page(HttpServletRequest request, Authentication user, CsrfToken csrf) {
            if (request.getRequestURI().endsWith("/public/cart")) {
                request.getSession().setAttribute("cart", "full");
            }
            HttpSession session = request.getSession(false);
            return "user=" + request.getRemoteUser() + " authorities=" + (user == null ? null : user.getAuthorities())
                    + " cart=" + (session == null ? null : session.getAttribute("cart"))
                    + "<form action=\"" + request.getContextPath() + "/logout"
                    + "\"><input name=\"_csrf\" value=\"" + csrf.getToken() + "\"></form>";
        }

        /** Replaces each attribute of the session by a serialised copy, as a session store does. */
        @RequestMapping("/copy")
        String copy(HttpSession session) throws IOException, ClassNotFoundException {
            List<String> names = Collections.list(session.getAttributeNames());
            for (String name : names) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                new ObjectOutputStream(bytes).writeObject(session.getAttribute(name));
                session.setAttribute(
                        name, new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
            }
            return names.toString();
        }
    }
}
