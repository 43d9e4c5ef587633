//! Which of Unity's types stands for which of Core's, and the C# that converts between them without allocating.

use super::read::Member;

/// Core's type and Unity's, which have the same layout. The C# has a method for each, such as `ToVec3`.
const PAIRS: [(&str, &str); 3] = [
    ("Vec3", "Vector3"),
    ("Quat", "Quaternion"),
    ("Cell", "Vector2Int"),
];

#[derive(Clone, Copy)]
enum Shape {
    Value,
    Nullable,
    /// A span of this kind, such as `ReadOnlySpan`.
    Span(&'static str),
    LayerMask,
}

#[derive(Clone, Copy)]
pub struct Conversion {
    shape: Shape,
    core: &'static str,
    unity: &'static str,
}

impl Conversion {
    /// The conversion for a member or a parameter, if it needs one. A layer mask is a `uint` named for layers.
    pub fn of(type_name: &str, name: &str) -> Option<Self> {
        if type_name == "uint" && (name == "layers" || name.ends_with("Layers")) {
            return Some(Self {
                shape: Shape::LayerMask,
                core: "uint",
                unity: "LayerMask",
            });
        }
        let shapes = [
            Shape::Value,
            Shape::Nullable,
            Shape::Span("ReadOnlySpan"),
            Shape::Span("Span"),
        ];
        let mut all = PAIRS
            .into_iter()
            .flat_map(|(core, unity)| shapes.map(|shape| Self { shape, core, unity }));
        all.find(|conversion| conversion.type_of(conversion.core) == type_name)
    }

    pub fn is_layer_mask(self) -> bool {
        matches!(self.shape, Shape::LayerMask)
    }

    pub fn unity_type(self) -> String {
        self.type_of(self.unity)
    }

    pub fn to_core(self, expression: &str) -> String {
        match self.shape {
            Shape::LayerMask => format!("unchecked((uint){expression}.value)"),
            _ => self.convert(expression, self.unity, self.core),
        }
    }

    pub fn to_unity(self, expression: &str) -> String {
        self.convert(expression, self.core, self.unity)
    }

    fn type_of(self, element: &str) -> String {
        match self.shape {
            Shape::Value | Shape::LayerMask => element.to_owned(),
            Shape::Nullable => format!("{element}?"),
            Shape::Span(span) => format!("{span}<{element}>"),
        }
    }

    fn convert(self, expression: &str, from: &str, to: &str) -> String {
        match self.shape {
            Shape::Value => format!("{expression}.To{to}()"),
            Shape::Nullable => format!("{expression}?.To{to}()"),
            Shape::Span(_) => format!("MemoryMarshal.Cast<{from}, {to}>({expression})"),
            Shape::LayerMask => format!("unchecked((int){expression})"),
        }
    }
}

pub fn has_unity_form(member: &Member) -> bool {
    let is_core_vector = PAIRS.iter().any(|(core, _)| *core == member.owner);
    let converts_result = Conversion::of(&member.result, &member.name).is_some();
    !is_core_vector && (converts_result || converts_a_parameter(member))
}

pub fn converts_a_parameter(member: &Member) -> bool {
    let mut parameters = member.parameters.iter();
    parameters.any(|parameter| Conversion::of(&parameter.type_name, &parameter.name).is_some())
}
