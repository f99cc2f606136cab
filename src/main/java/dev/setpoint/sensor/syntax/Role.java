package dev.setpoint.sensor.syntax;

import java.util.HashMap;
import java.util.Map;

/** What a node does, whatever its grammar calls it. This table lets one algorithm read every language. */
enum Role {
    NAME("identifier shorthand_property_identifier shorthand_property_identifier_pattern self this"),
    STRING("string template_string string_literal interpreted_string_literal raw_string_literal"),
    COMMENT("comment line_comment block_comment line_continuation hash_bang_line"),
    IMPORT("import_statement import_from_statement future_import_statement import_declaration use_declaration"
            + " package_clause package_declaration extern_crate_declaration"),
    /** Says something to a type checker and nothing at run time. */
    TYPING("type_annotation type_arguments type_parameters type_alias_declaration mutable_specifier empty_statement"
            + " pass_statement ambient_declaration"),
    /** Stands for the one expression inside it. */
    WRAPPER("parenthesized_expression as_expression satisfies_expression non_null_expression literal_element"
            + " else_clause with_item"),
    BLOCK("block statement_block statement_list constructor_body"),
    CALL("call_expression call method_invocation new_expression object_creation_expression macro_invocation"),
    MEMBER("member_expression attribute field_access selector_expression field_expression scoped_identifier"),
    INDEX("subscript_expression subscript index_expression array_access"),
    SEQUENCE("array list tuple expression_list array_expression tuple_expression array_initializer"
            + " element_value_array_initializer"),
    STRUCTURE("object dictionary literal_value field_initializer_list"),
    PAIR("pair keyed_element field_initializer keyword_argument element_value_pair"),
    LAMBDA("arrow_function function_expression generator_function lambda lambda_expression func_literal"
            + " closure_expression"),
    FUNCTION("function_declaration generator_function_declaration function_definition method_definition"
            + " method_declaration constructor_declaration function_item"),
    CLASS("class_declaration abstract_class_declaration class_definition interface_declaration enum_declaration"
            + " record_declaration mod_item impl_item"),
    /** A list of bindings, or a wrapper around one declaration. */
    DECLARATIONS("lexical_declaration variable_declaration local_variable_declaration field_declaration"
            + " var_declaration const_declaration var_spec_list type_declaration constant_declaration"),
    BINDING("variable_declarator short_var_declaration var_spec const_spec let_declaration const_item static_item"
            + " public_field_definition field_definition resource"),
    ASSIGNMENT("assignment assignment_expression assignment_statement augmented_assignment named_expression"
            + " augmented_assignment_expression compound_assignment_expr update_expression inc_statement"
            + " dec_statement"),
    IF("if_statement if_expression elif_clause ternary_expression"),
    LOOP("for_statement for_in_statement enhanced_for_statement for_expression while_statement while_expression"
            + " do_statement loop_expression"),
    SWITCH("switch_statement switch_expression expression_switch_statement type_switch_statement select_statement"
            + " match_statement match_expression"),
    TRY("try_statement try_with_resources_statement"),
    CATCH("catch_clause except_clause"),
    RETURN("return_statement return_expression"),
    JUMP("break_statement continue_statement goto_statement break_expression continue_expression"),
    THROW("throw_statement raise_statement"),
    MARK("decorator annotation marker_annotation attribute_item inner_attribute_item"),
    OTHER("");

    private static final Map<String, Role> BY_TYPE = new HashMap<>();

    static {
        for (Role role : values()) {
            Words.of(role.types).forEach(type -> BY_TYPE.put(type, role));
        }
    }

    private final String types;

    Role(String types) {
        this.types = types;
    }

    static Role of(String type) {
        return BY_TYPE.getOrDefault(type, OTHER);
    }
}
