//! The members that Java, or Lombok, writes for a class. They are written as source and parsed.

use std::rc::Rc;

use super::parse_generated;
use super::tree::*;
use crate::diagnostic::Result;

/// `constants` is how many of an enum's fields are its constants.
pub fn add_members(class: &mut ClassDecl, constants: usize) -> Result<()> {
    let name = &class.name;
    let mut text = String::new();
    if class.kind == ClassKind::Enum {
        let all = joined(&class.fields[..constants], ",", |field| field.variable.name.to_string());
        text += &format!(
            "static {name}[] values() {{ return new {name}[] {{{all}}}; }}
             static {name} valueOf(String name) {{ return java.lang.Enum.valueOf({name}.class, name); }}"
        );
    }
    let fields: Vec<&FieldDecl> = class.fields.iter().map(|it| &**it).filter(|it| !it.modifiers.is_static).collect();
    if class.kind == ClassKind::Record {
        text += &joined(&fields, "", |it| format!("{} {1}() {{ return {1}; }}", it.variable.of, it.variable.name));
        text += &(constructor(name, &fields) + &describer(name, &fields, "[]") + &equality(name, &fields));
    }
    text += &lombok(class, &fields);
    if !text.is_empty() {
        let unit = parse_generated(&format!("class {name} {{ {text} }}"), class.span)?;
        if let Some(written) = unit.classes.into_iter().next().and_then(Rc::into_inner) {
            merge(class, written);
        }
    }
    Ok(())
}

/// What the class declares itself wins.
fn merge(class: &mut ClassDecl, written: ClassDecl) {
    let signature = |it: &MethodDecl| (it.name.clone(), joined(&it.parameters, ",", |each| each.of.to_string()));
    for method in written.methods {
        if !class.methods.iter().any(|own| own.name == method.name && signature(own) == signature(&method)) {
            class.methods.push(method);
        }
    }
    class.fields.extend(written.fields);
    class.classes.extend(written.classes);
    class.initializers.splice(0..0, written.initializers);
}

fn lombok(class: &ClassDecl, fields: &[&FieldDecl]) -> String {
    let (name, has) = (&class.name, |annotation| class.modifiers.has(annotation));
    let mut text = String::new();
    if ["Slf4j", "Log4j", "Log4j2", "Log", "CommonsLog"].into_iter().any(has) {
        text += "static final org.slf4j.Logger log = new org.slf4j.Logger();";
    }
    for FieldDecl { modifiers, variable: Variable { of, name, .. } } in fields {
        let wants = |annotation| has("Data") || has(annotation) || modifiers.has(annotation);
        let property = || name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1));
        if wants("Getter") {
            let verb = if &*of.name == "boolean" { "is" } else { "get" };
            text += &format!("{of} {verb}{}() {{ return {name}; }}", String::from_iter(property()));
        }
        if wants("Setter") && !modifiers.is_final {
            text += &format!("void set{}({of} it) {{ this.{name} = it; }}", String::from_iter(property()));
        }
    }
    if has("Data") || has("ToString") {
        text += &describer(name, fields, "()");
    }
    if has("Data") || has("EqualsAndHashCode") {
        text += &equality(name, fields);
    }
    let required: Vec<_> =
        fields.iter().copied().filter(|it| it.modifiers.is_final && it.variable.value.is_none()).collect();
    let has_own = class.methods.iter().any(|it| &*it.name == CONSTRUCTOR)
        || has("AllArgsConstructor")
        || has("NoArgsConstructor");
    for (is_wanted, taken) in [
        (has("AllArgsConstructor") || has("Builder"), fields),
        (has("NoArgsConstructor"), &[]),
        (has("RequiredArgsConstructor") || (has("Data") && !has_own && !has("Builder")), &required),
    ] {
        if is_wanted {
            text += &constructor(name, taken);
        }
    }
    if has("Builder") { text + &builder(name, fields) } else { text }
}

fn builder(class: &str, fields: &[&FieldDecl]) -> String {
    let setters = joined(fields, "", |FieldDecl { variable: Variable { of, name, .. }, .. }| {
        format!("{of} {name}; {class}Builder {name}({of} it) {{ this.{name} = it; return this; }}")
    });
    let values = joined(fields, ",", |it| it.variable.name.to_string());
    format!(
        "static {class}Builder builder() {{ return new {class}Builder(); }}
         static class {class}Builder {{ {setters} {class} build() {{ return new {class}({values}); }} }}"
    )
}

fn constructor(class: &str, fields: &[&FieldDecl]) -> String {
    let parameters = joined(fields, ",", |it| format!("{} {}", it.variable.of, it.variable.name));
    format!("{class}({parameters}) {{ {} }}", joined(fields, "", |it| format!("this.{0} = {0};", it.variable.name)))
}

fn describer(class: &str, fields: &[&FieldDecl], brackets: &str) -> String {
    let (open, close) = brackets.split_at(1);
    let shown = joined(fields, ", ", |it| format!("{0}=\" + {0} + \"", it.variable.name));
    format!("String toString() {{ return \"{class}{open}{shown}{close}\"; }}")
}

fn equality(class: &str, fields: &[&FieldDecl]) -> String {
    let each = |pattern: &str| joined(fields, "", |it| pattern.replace('#', &it.variable.name));
    format!(
        "boolean equals(Object $other) {{ return $other instanceof {class} $that {}; }}
         int hashCode() {{ int $hash = 0; {} return $hash; }}",
        each("&& java.util.Objects.equals(#, $that.#)"),
        each("$hash = $hash * 31 + java.util.Objects.hashCode(#);"),
    )
}

/// `this.name = name;`
pub fn assign_to_field(parameter: &Variable) -> Stmt {
    let span = parameter.span.emptied();
    let field = Expr { kind: ExprKind::Field(Box::new(Expr::name("this", span)), parameter.name.clone()), span };
    let kind = ExprKind::Assign(Box::new(field), None, Box::new(Expr::name(&parameter.name, span)));
    Stmt { kind: StmtKind::Expression(Expr { kind, span }), span }
}
