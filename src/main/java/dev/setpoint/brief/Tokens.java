package dev.setpoint.brief;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;

/** Counts tokens with a public vocabulary. A model's own count differs a little, which coarse budgets can bear. */
public final class Tokens {
    private Tokens() {}

    private static final class Vocabulary {
        static final Encoding LOADED = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);
    }

    public static int count(String text) {
        return Vocabulary.LOADED.countTokensOrdinary(text);
    }

    /** A token is at least a byte, so most texts are seen to fit without loading the vocabulary. */
    static boolean fit(String text, int budget) {
        return text.getBytes(UTF_8).length <= budget || count(text) <= budget;
    }
}
