package org.pqtrust.saml.internal.metadata;

import static org.pqtrust.core.internal.Texts.quote;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;

/** Decides whether one entity's new description may follow its record, and what the record then is. */
final class PinRules {
    private final Listing listing;
    private final List<Pin> before;
    private final Set<Pin> after;

    private PinRules(Listing listing, List<Pin> before) {
        this.listing = listing;
        this.before = before;
        this.after = new LinkedHashSet<>(before);
    }

    /** Returns the entity's new record, or throws. A role that is absent keeps its pins for when it returns. */
    static List<Pin> apply(Listing listing, List<Pin> before) {
        PinRules rules = new PinRules(listing, before);
        rules.role("idp", listing.entity().idp());
        rules.role("sp", listing.entity().sp());
        return List.copyOf(rules.after);
    }

    private void role(String name, Entity.@Nullable Role role) {
        if (role != null) {
            slot(name + "-signing", role.signingKeys());
            slot(name + "-encryption", role.encryptionKeys());
        }
    }

    private void slot(String slot, List<PublicCredential> keys) {
        List<String> offered = keys.stream()
                .filter(key -> key.algorithm().protection() != Protection.CLASSICAL)
                .map(PublicCredential::fingerprint)
                .distinct()
                .toList();
        List<Pin> pinned = lines(Pin.State.PINNED, slot);
        if (offered.isEmpty() && !pinned.isEmpty() && !consents(Pin.MAY_DROP)) {
            throw refusal(
                    Reason.PINNED_KEY_DROPPED,
                    "has lost its post-quantum " + slot + " keys",
                    "approveDrop (--approve-drop)");
        }
        int next = pinned.stream().mapToInt(Pin::generation).max().orElse(0) + 1;
        for (String fingerprint : offered) {
            if (pinned.stream().noneMatch(pin -> pin.fingerprint().equals(fingerprint))) {
                admit(slot, fingerprint, pinned.isEmpty());
                after.add(new Pin(Pin.State.PINNED, slot, fingerprint, next));
            }
        }
        int newest = after.stream()
                .filter(pin -> pin.state() == Pin.State.PINNED
                        && pin.slot().equals(slot)
                        && offered.contains(pin.fingerprint()))
                .mapToInt(Pin::generation)
                .max()
                .orElse(next);
        for (Pin pin : pinned) {
            if (!offered.contains(pin.fingerprint())) {
                after.remove(pin);
                // A mirror that lags shows the old key without its successor. That must not bar the successor.
                after.add(
                        pin.generation() <= newest
                                ? new Pin(Pin.State.RETIRED, slot, pin.fingerprint(), pin.generation())
                                : Pin.approval(pin.fingerprint()));
            }
        }
    }

    private void admit(String slot, String fingerprint, boolean first) {
        List<Pin> retired = lines(Pin.State.RETIRED, slot).stream()
                .filter(pin -> pin.fingerprint().equals(fingerprint))
                .toList();
        if (consents(Pin.approval(fingerprint))) {
            retired.forEach(after::remove);
            return;
        }
        String consent = "approveKey (--approve-key " + fingerprint + ")";
        if (!retired.isEmpty()) {
            throw refusal(Reason.METADATA_ROLLED_BACK, "brings back a " + slot + " key that it gave up", consent);
        }
        if (!first && (listing.signature() == null || listing.signature() == Protection.CLASSICAL)) {
            throw refusal(
                    Reason.PINNED_KEY_CHANGED,
                    "has a new post-quantum " + slot + " key, and no post-quantum signature",
                    consent);
        }
    }

    /** A consent serves every slot of this one change, and is then used up. */
    private boolean consents(Pin consent) {
        after.remove(consent);
        return before.contains(consent);
    }

    private List<Pin> lines(Pin.State state, String slot) {
        return before.stream()
                .filter(pin -> pin.state() == state && pin.slot().equals(slot))
                .toList();
    }

    private PqTrustException refusal(Reason reason, String cause, String consent) {
        return new PqTrustException(
                reason,
                "The metadata of " + quote(listing.entity().entityId()) + " " + cause
                        + "; ask the partner whether that is meant, and if so consent with " + consent + ".");
    }
}
