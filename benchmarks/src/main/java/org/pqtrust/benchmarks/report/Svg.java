package org.pqtrust.benchmarks.report;

import java.util.Locale;

/** A drawing on its own light background, so that it reads on a dark page too. */
final class Svg {
    static final String OURS = "#0b6bcb";
    static final String THEIRS = "#9aa4b1";
    static final String INK = "#1f2328";
    static final String GRID = "#e3e7ec";

    private final StringBuilder out = new StringBuilder();

    Svg(int width, int height, String title) {
        out.append(String.format(
                Locale.ROOT,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %1$d %2$d\" role=\"img\""
                        + " font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\" fill=\"%s\">\n<title>%s</title>\n"
                        + "<rect width=\"%1$d\" height=\"%2$d\" rx=\"8\" fill=\"#ffffff\"/>\n"
                        + "<text x=\"20\" y=\"28\" font-size=\"16\" font-weight=\"bold\">%4$s</text>\n",
                width,
                height,
                INK,
                escape(title)));
    }

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    void text(double x, double y, String anchor, String text) {
        out.append(String.format(
                Locale.ROOT, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, escape(text)));
    }

    void bar(double x, double y, double width, double height, String colour) {
        out.append(String.format(
                Locale.ROOT,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
                x,
                y,
                width,
                height,
                colour));
    }

    void line(double x1, double y1, double x2, double y2, String colour) {
        out.append(String.format(
                Locale.ROOT,
                "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\"/>\n",
                x1,
                y1,
                x2,
                y2,
                colour));
    }

    void dot(double x, double y, String colour) {
        out.append(
                String.format(Locale.ROOT, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4.5\" fill=\"%s\"/>\n", x, y, colour));
    }

    void errorBar(double from, double to, double y) {
        line(from, y, to, y, INK);
        line(from, y - 4, from, y + 4, INK);
        line(to, y - 4, to, y + 4, INK);
    }

    String finish() {
        return out + "</svg>\n";
    }
}
