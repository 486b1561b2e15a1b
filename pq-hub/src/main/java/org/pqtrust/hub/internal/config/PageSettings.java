package org.pqtrust.hub.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * How the hub's pages look.
 *
 * @param texts all texts by their names, for each language tag in small letters; English is always there
 * @param logo the logo as a data URL; null for none
 * @param helpUrl where users get help; null for nowhere
 */
public record PageSettings(
        Map<String, Map<String, String>> texts,
        @Nullable String logo,
        @Nullable String helpUrl) {
    public static final String ENGLISH = "en";

    private static final int LARGEST_LOGO = 64 << 10;
    private static final Map<String, String> IMAGE_TYPES =
            Map.of("svg", "svg+xml", "png", "png", "jpg", "jpeg", "jpeg", "jpeg", "webp", "webp");
    private static final Map<String, String> BUILT_IN = builtIn();

    static PageSettings read(Setting section, SettingFiles files) {
        section.allowOnly("logo", "texts", "helpUrl");
        Map<String, Map<String, String>> texts = new HashMap<>(Map.of(ENGLISH, BUILT_IN));
        section.get("texts").entries().forEach((language, file) -> {
            if (!language.matches("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")) {
                throw file.problem("is not a language tag; write it like de or pt-BR");
            }
            Setting own = file.withLocation(() -> Setting.read(files.watched(file)));
            texts.put(
                    language.toLowerCase(Locale.ROOT),
                    replaced(BUILT_IN, own.allowOnly(BUILT_IN.keySet().toArray(String[]::new))));
        });
        Setting help = section.get("helpUrl");
        return new PageSettings(
                texts,
                section.get("logo").isPresent() ? logo(section.get("logo"), files) : null,
                !help.isPresent() || help.text().startsWith("mailto:")
                        ? help.optionalText()
                        : help.withLocation(() -> SamlFields.url(help.text(), "helpUrl")));
    }

    private static String logo(Setting file, SettingFiles files) {
        String type = IMAGE_TYPES.get(file.text().replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT));
        if (type == null) {
            throw file.problem("is not an SVG, PNG, JPEG or WebP file; give one, with its usual ending");
        }
        return "data:image/" + type + ";base64,"
                + Base64.getEncoder()
                        .encodeToString(file.withLocation(() -> SafeFiles.read(files.watched(file), LARGEST_LOGO)));
    }

    private static Map<String, String> replaced(Map<String, String> base, Setting replacements) {
        Map<String, String> texts = new LinkedHashMap<>(base);
        replacements.entries().forEach((name, text) -> texts.put(name, text.text()));
        return texts;
    }

    /** Returns the English texts as a file, from which an operator's own can start. */
    static String builtInFile() {
        try (InputStream in = requireNonNull(PageSettings.class.getResourceAsStream("texts.yaml"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> builtIn() {
        return replaced(Map.of(), Setting.parse(Path.of("texts.yaml"), builtInFile()));
    }
}
