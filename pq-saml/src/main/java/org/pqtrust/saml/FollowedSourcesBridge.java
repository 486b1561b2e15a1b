package org.pqtrust.saml;

import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Instant;
import org.opensaml.saml.saml2.core.Status;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.saml.internal.refresh.MetadataRefresher;
import org.pqtrust.saml.internal.shared.FollowedSources;

/** Serves {@link FollowedSources}. */
final class FollowedSourcesBridge implements FollowedSources {
    @Override
    public Metadata follow(Metadata.Loader loader, Path file, Start start) {
        return start(loader, loader.refresher(file, start.folder(), start.takenElsewhere()), start);
    }

    @Override
    public Metadata follow(Metadata.Loader loader, URI url, Start start) {
        return start(loader, loader.refresher(url, start.folder(), start.takenElsewhere()), start);
    }

    @Override
    public void useProxy(Metadata.Loader loader, InetSocketAddress proxy) {
        loader.httpClient(BackChannel.clientBuilder(HttpClient.Redirect.NORMAL)
                .proxy(ProxySelector.of(proxy))
                .build());
    }

    @Override
    public Status status(Metadata followed) {
        MetadataRefresher refresher = refresherOf(followed);
        return new Status(refresher.name(), refresher.confirmed(), refresher.expiry(), refresher.failures());
    }

    @Override
    public boolean hasExpiredEntity(Metadata metadata) {
        Instant now = metadata.clock().instant();
        return metadata.directory().snapshot().listings().values().stream()
                .anyMatch(listing -> !listing.isValidAt(now));
    }

    private static Metadata start(Metadata.Loader loader, MetadataRefresher refresher, Start start) {
        Metadata earlier = start.earlier();
        return loader.refreshing(
                refresher.startAtOnce(earlier == null ? null : refresherOf(earlier), start.sameRules()));
    }

    private static MetadataRefresher refresherOf(Metadata followed) {
        return (MetadataRefresher) followed.directory();
    }
}
