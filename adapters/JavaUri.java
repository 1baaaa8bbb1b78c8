// java.net.URI: urigram conform --rule URI-reference -- java adapters/JavaUri.java
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

class JavaUri {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

    /** The JDK has no JSON reader, and JSON's escapes are Java's but for two. */
    static String unquote(String json) {
        return ESCAPE.matcher(json.substring(1, json.length() - 1)).replaceAll(match -> {
            String code = match.group(1);
            return Matcher.quoteReplacement(code.startsWith("u")
                    ? Character.toString(Integer.parseInt(code.substring(1), 16))
                    : code.equals("/") ? code : match.group().translateEscapes());
        });
    }

    /** An accepted URI has no character that JSON must escape. */
    static String quote(String text) {
        return text == null ? "null" : '"' + text + '"';
    }

    static String computeResponse(String input) {
        try {
            URI uri = new URI(input);
            return "{\"valid\":true,\"scheme\":%s,\"host\":%s,\"fragment\":%s}"
                    .formatted(quote(uri.getScheme()), quote(uri.getHost()), quote(uri.getRawFragment()));
        } catch (URISyntaxException error) {
            return "{\"valid\":false}";
        }
    }

    public static void main(String[] arguments) {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines()
                .forEach(line -> System.out.println(computeResponse(unquote(line))));
    }
}
