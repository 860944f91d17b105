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

/// Nothing for a type that GLSL has no form of.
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
    const auto* found = std::find(plain.begin(), plain.end(), type);
    if (found == plain.end()) return std::nullopt;
    bound.components = std::min<std::size_t>(static_cast<std::size_t>(found - plain.begin()) + 1, 4);
    int index = 0;
    for (const double number : member != nullptr ? type->numbers(member) : std::vector<double>())
        bound.bits[index++] = std::bit_cast<std::uint32_t>(static_cast<float>(number));
    return bound;
}

/// Private channels of different affectors differ by their salt.
std::string sharedNameOf(std::string_view name, const ComponentProgram& component) {
    return (name.starts_with('.') ? std::to_string(component.salt) : std::string()).append(name);
}

bool namesClock(std::string_view code) {
    return findName(code, "lifetime") != std::string_view::npos || findName(code, "age") != std::string_view::npos;
}

void bindComponent(ComponentProgram& component, EmitterProgram& program) {
    component.word = program.words++;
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
    program.words += component.fields.size() * wordsPerValue;

    const Glsl& glsl = component.glsl;
    for (const std::string_view piece : {glsl.functions, glsl.init, glsl.apply, glsl.steer, glsl.constrain})
        program.mayChangeLifetimes = program.mayChangeLifetimes || namesClock(piece);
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

std::string expressionFor(const GlslField& field, std::size_t word) {
    if (!field.wholeType.empty()) return fmt::format("{}(words[component + {}u].x)", field.wholeType, word + 1);
    return fmt::format("valueAt(component + {}u){}", word, swizzleFor(field.components));
}

}  // namespace

void bindGlsl(EmitterProgram& program) {
    program.words = static_cast<std::size_t>(FixedValue::Count) * wordsPerValue;
    program.mayChangeLifetimes = program.shader != nullptr && namesClock(program.shader->source.code);
    bindComponent(program.shape, program);
    for (ComponentProgram& affector : program.affectors) bindComponent(affector, program);
}

std::string resolveGlsl(std::string_view piece, const ComponentProgram& component, const EmitterProgram& program) {
    std::string text;
    while (!piece.empty()) {
        const std::string_view name = nameAtStartOf(piece);
        if (piece.starts_with(channelOpening) && piece.find("\")") != std::string_view::npos) {
            const std::size_t end = piece.find("\")");
            const std::string shared =
                sharedNameOf(piece.substr(channelOpening.size(), end - channelOpening.size()), component);
            text += fmt::format("ownChannels[{}]",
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
            // The compiler names whatever isn't a field.
            text += piece.substr(0, std::max<std::size_t>(name.size(), 1));
            piece.remove_prefix(std::max<std::size_t>(name.size(), 1));
            continue;
        }
        const std::size_t word = 1 + static_cast<std::size_t>(field - component.fields.begin()) * wordsPerValue;
        text += name == "has" ? fmt::format("isPresent(component + {}u)", word) : expressionFor(*field, word);
        piece.remove_prefix(name.size() + 1 + key.size());
    }
    return text;
}

}  // namespace mote::detail
