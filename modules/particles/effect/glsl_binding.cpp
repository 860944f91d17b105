#include "glsl_binding.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "uniforms.h"

namespace mote::detail {
namespace {

constexpr std::string_view channelOpening = "channel(\"";

std::string_view nameAtStartOf(std::string_view text) {
    return text.substr(
        0, static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), isNameLetter) - text.begin()));
}

std::string_view swizzleFor(std::size_t components) { return std::array{"", ".x", ".xy", ".xyz", ""}.at(components); }

/// How GLSL reads the field. Nothing for a type that GLSL has no form of.
std::optional<GlslField> bindField(const FieldInfo& field, const ComponentProgram& component) {
    GlslField bound{.key = field.key};
    const FieldType* type = field.type;
    void* member = field.member;
    if (type->kind == FieldType::Kind::Optional) {
        bound.isPresent = type->size(member) > 0;
        member = bound.isPresent ? type->at(member, 0) : nullptr;
        type = type->item;
    }
    if (const std::optional<ValueKind> kind = valueKindOf(*type)) {
        bound.components = static_cast<std::size_t>(Sampler{.kind = *kind}.components());
        if (member != nullptr)
            bound.sampler = static_cast<std::size_t>(&component.samplerOf(member) - component.samplers.data());
        return bound;
    }
    const auto whole = [&bound](std::string_view glslType, std::uint32_t bits) {
        bound.wholeType = glslType;
        bound.bits.x = bits;
        return bound;
    };
    if (type->kind == FieldType::Kind::Choice)
        return whole("int", member != nullptr ? static_cast<std::uint32_t>(type->chosen(member)) : 0);
    if (type == &typeOf<bool>()) return whole("bool", member != nullptr && *static_cast<bool*>(member) ? 1 : 0);
    if (type == &typeOf<int>() || type == &typeOf<std::uint32_t>())
        return whole(type == &typeOf<int>() ? "int" : "uint",
                     member != nullptr ? *static_cast<std::uint32_t*>(member) : 0);

    const std::array plain{&typeOf<float>(), &typeOf<glm::vec2>(), &typeOf<glm::vec3>(), &typeOf<glm::vec4>(),
                           &typeOf<Color>()};
    const auto found = std::ranges::find(plain, type);
    if (found == plain.end()) return std::nullopt;
    bound.components = std::min<std::size_t>(static_cast<std::size_t>(found - plain.begin()) + 1, 4);
    int index = 0;
    for (const double number : member != nullptr ? type->numbers(member) : std::vector<double>())
        bound.bits[index++] = std::bit_cast<std::uint32_t>(static_cast<float>(number));
    return bound;
}

/// Whether GLSL may change when a particle dies, which long seeks and the budget need to know. Code without a `writes`
/// declaration can only do so by naming `lifetime` or `age`, or by constructing a whole `Particle`.
bool mayChangeClock(Writes writes, std::string_view code) {
    if (writes != Writes::Everything) return includes(writes, Writes::Lifetime);
    const auto names = [code](std::string_view name) { return findName(code, name) != std::string_view::npos; };
    return names("lifetime") || names("age") || code.find("Particle(") != std::string_view::npos;
}

void bindComponent(ComponentProgram& component, EmitterProgram& program) {
    component.firstField = program.glslFieldCount;
    if (component.type->glsl == nullptr) {
        program.needsCpu = true;
        return;
    }
    component.glsl = component.type->glsl(component.self);
    Description description;
    Fields fields(description);
    component.type->describe(const_cast<void*>(component.self), fields);
    for (const FieldInfo& field : description.fields) {
        if (const std::optional<GlslField> bound = bindField(field, component)) component.fields.push_back(*bound);
    }
    program.glslFieldCount += component.fields.size();

    const Glsl& glsl = component.glsl;
    program.glslWrites = program.glslWrites | glsl.writes;
    const std::string_view shader = component.self == program.shader ? program.shader->source.code : std::string_view();
    for (const std::string_view piece : {glsl.functions, glsl.init, glsl.apply, glsl.steer, glsl.constrain, shader})
        program.mayChangeLifetimes = program.mayChangeLifetimes || mayChangeClock(glsl.writes, piece);
    for (const std::string_view piece : {glsl.init, glsl.apply, glsl.steer, glsl.constrain, glsl.shade}) {
        for (std::size_t at = piece.find(channelOpening); at != std::string_view::npos;
             at = piece.find(channelOpening, at + 1)) {
            const std::string_view rest = piece.substr(at + channelOpening.size());
            const std::string name = sharedNameOf(rest.substr(0, rest.find('"')), component);
            if (std::find(program.glslChannels.begin(), program.glslChannels.end(), name) == program.glslChannels.end())
                program.glslChannels.push_back(name);
        }
    }
}

std::string expressionFor(const GlslField& field, std::size_t number) {
    if (!field.wholeType.empty()) return fmt::format("{}(moteFieldBits({}u))", field.wholeType, number);
    return fmt::format("moteField({}u){}", number, swizzleFor(field.components));
}

}  // namespace

std::string sharedNameOf(std::string_view name, const ComponentProgram& component) {
    return (name.starts_with('.') ? std::to_string(component.salt) : std::string()).append(name);
}

void bindGlsl(EmitterProgram& program) {
    std::size_t count = 0;
    forEachComponent(program, [&](ComponentProgram& component) {
        component.number = count++;
        bindComponent(component, program);
    });
}

std::string resolveGlsl(std::string_view piece, const ComponentProgram& component, const EmitterProgram& program) {
    std::string text;
    while (!piece.empty()) {
        const std::string_view name = nameAtStartOf(piece);
        if (piece.starts_with(channelOpening) && piece.find("\")") != std::string_view::npos) {
            const std::size_t end = piece.find("\")");
            const std::string shared =
                sharedNameOf(piece.substr(channelOpening.size(), end - channelOpening.size()), component);
            text += fmt::format("moteOwnChannels[{}]",
                                std::find(program.glslChannels.begin(), program.glslChannels.end(), shared) -
                                    program.glslChannels.begin());
            piece.remove_prefix(end + 2);
            continue;
        }
        const bool isField = (name == "self" || name == "has") && piece.substr(name.size()).starts_with('.');
        const std::string_view key = isField ? nameAtStartOf(piece.substr(name.size() + 1)) : std::string_view();
        const auto field = std::find_if(component.fields.begin(), component.fields.end(),
                                        [key](const GlslField& known) { return known.key == key; });
        if (field == component.fields.end()) {
            // Anything that isn't a field is copied as it is, so the GLSL compiler reports an unknown name.
            text += piece.substr(0, std::max<std::size_t>(name.size(), 1));
            piece.remove_prefix(std::max<std::size_t>(name.size(), 1));
            continue;
        }
        const auto number = static_cast<std::size_t>(field - component.fields.begin());
        text += name == "has" ? fmt::format("moteHasField({}u)", number) : expressionFor(*field, number);
        piece.remove_prefix(name.size() + 1 + key.size());
    }
    return text;
}

}  // namespace mote::detail
