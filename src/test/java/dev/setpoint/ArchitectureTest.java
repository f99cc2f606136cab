package dev.setpoint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The rules that docs/architecture.md states. */
class ArchitectureTest {
    static final List<String> FROM_THE_TOP = List.of(
            "cli",
            "mcp",
            "install",
            "web",
            "report",
            "service",
            "workflow",
            "judge",
            "settings",
            "agent",
            "sensor",
            "workspace",
            "journal",
            "brief",
            "plan",
            "control",
            "language");
    static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.setpoint");

    static String packageOf(String layer) {
        return "dev.setpoint." + layer + "..";
    }

    @Test
    void everyClassIsInAKnownLayerWithItsNullnessMarked() {
        assertThat(CODE).hasSizeGreaterThan(100).allSatisfy(type -> {
            assertThat(type.getPackageName().split("\\.", -1)[2]).isIn(FROM_THE_TOP);
            assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                    .as(type.getPackageName())
                    .isTrue();
        });
    }

    @Test
    void dependenciesPointDown() {
        for (int i = 1; i < FROM_THE_TOP.size(); i++) {
            String[] above = FROM_THE_TOP.subList(0, i).stream()
                    .map(ArchitectureTest::packageOf)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(packageOf(FROM_THE_TOP.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(CODE);
        }
        slices().matching("dev.setpoint.sensor.(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void controlAndPlanDoNoIo() {
        noClasses()
                .that()
                .resideInAnyPackage(packageOf("control"), packageOf("plan"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio.file..", "java.nio.channels..", "java.net..")
                .check(CODE);
        noClasses()
                .that()
                .resideInAnyPackage(packageOf("control"), packageOf("plan"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(System.class, Instant.class)
                .check(CODE);
    }

    @Test
    void onlyTheWorkspaceStartsProcessesAndReadsTheEnvironment() {
        noClasses()
                .that()
                .resideOutsideOfPackage(packageOf("workspace"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class)
                .orShould()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .check(CODE);
    }

    @Test
    void onlyTheConsoleWritesToTheTerminal() {
        noClasses()
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CODE);
    }
}
