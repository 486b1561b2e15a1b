package org.pqtrust.saml.servlet;

import jakarta.servlet.Filter;
import jakarta.servlet.Servlet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.testing.Ports;

/** Serves an application at /app on Tomcat. */
final class TomcatHost implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger("org.apache");

    final int port = Ports.reserve();
    private final Tomcat tomcat = new Tomcat();
    private Handler recorder;

    /** Why a filter failed to start, which Tomcat only logs. */
    private PqTrustException failure;

    TomcatHost() throws IOException {
        tomcat.setBaseDir(Files.createDirectories(Path.of("target/tomcat"))
                .toAbsolutePath()
                .toString());
        tomcat.setPort(port);
        // Otherwise Tomcat starts without its port, and only logs that.
        tomcat.getConnector().setThrowOnFailure(true);
    }

    /** Starts the application, and adds to {@code log} what the filter writes to the servlet context's log. */
    void start(Servlet servlet, List<Filter> filters, List<String> log) throws LifecycleException {
        recorder = new Handler() {
            @Override
            public void publish(LogRecord line) {
                if (line.getThrown() instanceof PqTrustException refusal) {
                    failure = refusal;
                } else if (line.getMessage().startsWith("pqtrust")) {
                    log.add(line.getMessage()
                            + (line.getThrown() == null
                                    ? ""
                                    : " " + line.getThrown().getMessage()));
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        LOG.setUseParentHandlers(false);
        LOG.addHandler(recorder);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("/app", null);
        context.addServletContainerInitializer(
                (classes, application) -> {
                    application.addServlet("application", servlet).addMapping("/*");
                    filters.forEach(filter -> application
                            .addFilter("filter" + filters.indexOf(filter), filter)
                            .addMappingForUrlPatterns(null, true, "/*"));
                },
                null);
        tomcat.start();
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() throws LifecycleException {
        if (recorder != null) {
            tomcat.stop();
            tomcat.destroy();
            LOG.removeHandler(recorder);
        }
    }
}
