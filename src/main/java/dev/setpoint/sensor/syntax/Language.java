package dev.setpoint.sensor.syntax;

import java.util.Optional;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/** The languages that are parsed. A grammar's native code is loaded when its first file is. */
enum Language {
    JAVASCRIPT,
    TYPESCRIPT,
    TSX,
    PYTHON,
    JAVA,
    GO,
    RUST;

    static Optional<Language> of(String path) {
        return Optional.ofNullable(
                switch (path.substring(path.lastIndexOf('.') + 1)) {
                    case "js", "jsx", "mjs", "cjs" -> JAVASCRIPT;
                    case "ts", "mts", "cts" -> TYPESCRIPT;
                    case "tsx" -> TSX;
                    case "py" -> PYTHON;
                    case "java" -> JAVA;
                    case "go" -> GO;
                    case "rs" -> RUST;
                    default -> null;
                });
    }

    boolean isScript() {
        return this == JAVASCRIPT || this == TYPESCRIPT || this == TSX;
    }

    TSLanguage grammar() {
        return switch (this) {
            case JAVASCRIPT -> new TreeSitterJavascript();
            case TYPESCRIPT -> new TreeSitterTypescript();
            case TSX -> new TreeSitterTsx();
            case PYTHON -> new TreeSitterPython();
            case JAVA -> new TreeSitterJava();
            case GO -> new TreeSitterGo();
            case RUST -> new TreeSitterRust();
        };
    }
}
