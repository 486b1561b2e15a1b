package org.pqtrust.hub.internal.discovery;

import static java.util.Map.entry;

import com.ibm.icu.text.Collator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.hub.internal.pages.Pages;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.RecentList;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.ServiceDescription;

/** The page on which a user finds an identity provider. */
public final class DiscoveryPage {
    private static final int MOST_SHOWN = 50;
    private static final int LONGEST_SEARCH = 100;

    /** An identity provider, with the values that the template shows. {@code address} is empty where it would repeat the name. */
    record Choice(String entityId, String name, String address) {}

    /** A match, with what it is sorted by. */
    private record Match(IdpEntry entry, int rank, String name) {}

    private final Pages pages;
    private final RecentList earlier;

    public DiscoveryPage(Pages pages, Cookies cookies) {
        this.pages = pages;
        this.earlier = new RecentList(cookies, "chosen", 3, Duration.ofDays(365));
    }

    /** Returns the identity providers that a login hint points to: those with its domain. */
    public static List<IdpEntry> withDomainOf(String hint, List<IdpEntry> entries) {
        return entries.stream().filter(entry -> entry.hasDomainOf(hint)).toList();
    }

    /** Returns the cookie by which this identity provider is offered first the next time. */
    public String remember(String entityId, Exchange exchange) {
        return earlier.with(RecentList.entryFor(entityId), exchange);
    }

    /** Shows the entries that match a search. {@code ticket} is the sealed login, which each form sends on. */
    public Reply show(
            String ticket, ServiceDescription service, List<IdpEntry> entries, String search, Exchange exchange) {
        Checks.limit(search.length(), LONGEST_SEARCH, "characters in a search");
        Locale[] languages = exchange.locales();
        List<Match> found = matches(entries, search, languages);
        List<String> recent = earlier.in(exchange);
        List<Match> first = found.stream()
                .filter(match -> recent.contains(match.entry().digest()))
                .sorted(Comparator.comparing(
                        match -> recent.indexOf(match.entry().digest())))
                .toList();
        // A sorted set of the best few spares sorting a whole federation at each key that is typed.
        TreeSet<Match> best = new TreeSet<>(Comparator.comparingInt(Match::rank)
                .thenComparing(Match::name, Collator.getInstance(languages.length == 0 ? Locale.ROOT : languages[0]))
                .thenComparing(match -> match.entry().entityId()));
        for (Match match : found) {
            if (!recent.contains(match.entry().digest()) && best.add(match) && best.size() > MOST_SHOWN) {
                best.pollLast();
            }
        }
        return pages.render(
                200,
                Pages.Template.DISCOVERY,
                "choose",
                Map.ofEntries(
                        entry("ticket", ticket),
                        entry("serviceName", service.nameFor(exchange)),
                        entry("search", search),
                        entry("longestSearch", LONGEST_SEARCH),
                        entry("count", found.size()),
                        entry("any", !found.isEmpty()),
                        entry("truncated", first.size() + best.size() < found.size()),
                        entry("anyEarlier", !first.isEmpty()),
                        entry("earlier", choices(first)),
                        entry("anyOther", !best.isEmpty()),
                        entry("others", choices(best))),
                exchange);
    }

    /** Finds the entries that have every word of a search. Whole words rank first, then beginnings of words, then their insides. */
    private static List<Match> matches(List<IdpEntry> entries, String search, Locale[] languages) {
        List<List<String>> spellings = SearchKeys.of(search.substring(search.lastIndexOf('@') + 1)).stream()
                .map(spelling -> List.of(spelling.split(" ", -1)))
                .toList();
        List<List<List<String>>> byRank = Stream.<UnaryOperator<String>>of(
                        word -> " " + word + " ", word -> " " + word, word -> word)
                .map(form -> spellings.stream()
                        .map(words -> words.stream().map(form).toList())
                        .toList())
                .toList();
        boolean isAddress = search.contains("@");
        List<Match> found = new ArrayList<>();
        for (IdpEntry entry : entries) {
            int rank = isAddress && entry.hasDomainOf(search) ? 0 : 1;
            while (rank > 0
                    && rank <= byRank.size()
                    && byRank.get(rank - 1).stream()
                            .noneMatch(words -> words.stream().allMatch(entry.keys()::contains))) {
                rank++;
            }
            if (rank <= byRank.size()) {
                found.add(new Match(entry, rank, entry.nameIn(languages)));
            }
        }
        return found;
    }

    private static List<Choice> choices(Collection<Match> matches) {
        return matches.stream()
                .map(match -> {
                    String entityId = match.entry().entityId();
                    return new Choice(
                            entityId,
                            match.name(),
                            match.name().equals(entityId) ? "" : entityId.replaceFirst("^https://", ""));
                })
                .toList();
    }
}
