#include "gpu_record.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace mote::detail {
namespace {

using ScalarForm = GlslType::Form;

std::string nameOf(const GlslType& type) {
    return fmt::format("{}{}", type.form == ScalarForm::Record ? "Mote" : "", type.name);
}

std::size_t wordCountOf(const GlslType& type) { return (type.scalars + 3) / 4; }

std::string zeroOf(const GlslType& type) {
    std::vector<std::string> parts;
    for (const GlslMember& member : type.members) parts.push_back(zeroOf(*member.type));
    if (parts.empty()) parts.emplace_back("0");
    return fmt::format("{}({})", nameOf(type), fmt::join(parts, ", "));
}

/// An expression that makes a `type` from the words `w0`, `w1` and so on, starting at this scalar.
std::string unpacked(const GlslType& type, std::size_t first) {
    std::vector<std::string> parts;
    for (const GlslMember& member : type.members) parts.push_back(unpacked(*member.type, first + member.offset / 4));
    const bool hasFloats = type.form == ScalarForm::Floats || type.form == ScalarForm::Pose;
    for (std::size_t i = 0; type.members.empty() && i < type.scalars; i++) {
        const std::string bits = fmt::format("w{}.{}", (first + i) / 4, "xyzw"[(first + i) % 4]);
        parts.push_back(hasFloats ? fmt::format("uintBitsToFloat({})", bits) : bits);
        if (type.form == ScalarForm::Pose && i % 3 == 2) parts.emplace_back(i + 1 < type.scalars ? "0.0" : "1.0");
    }
    return fmt::format("{}({})", nameOf(type), fmt::join(parts, ", "));
}

/// Sets the expression for the bits of each scalar of `value`. Records that shaders write hold no matrices.
void pack(const GlslType& type, const std::string& value, std::span<std::string> scalars) {
    for (const GlslMember& member : type.members)
        pack(*member.type, fmt::format("{}.{}", value, member.name), scalars.subspan(member.offset / 4));
    for (std::size_t i = 0; type.members.empty() && i < type.scalars; i++) {
        scalars[i] = fmt::format("{}({}{})", type.form == ScalarForm::Floats ? "floatBitsToUint" : "uint", value,
                                 type.scalars > 1 ? fmt::format("[{}]", i) : "");
    }
}

}  // namespace

void GlslWriter::declare(const GlslType& type) {
    if (type.form != ScalarForm::Record || std::find(declared_.begin(), declared_.end(), &type) != declared_.end())
        return;
    declared_.push_back(&type);
    for (const GlslMember& member : type.members) declare(*member.type);
    text += fmt::format("struct {} {{", nameOf(type));
    for (const GlslMember& member : type.members) text += fmt::format(" {} {};", nameOf(*member.type), member.name);
    text += " };\n";
    text += fmt::format("const {} moteBlank{} = {};\n", nameOf(type), type.name, zeroOf(type));
    addConstant(fmt::format("mote{}Words", type.name), wordCountOf(type));
}

void GlslWriter::addReader(const GlslType& type, std::string_view word, std::string_view suffix) {
    declare(type);
    text += fmt::format("{} moteRead{}(uint at) {{", nameOf(type), suffix);
    for (std::size_t i = 0; i < wordCountOf(type); i++)
        text += fmt::format(" uvec4 w{} = {};", i, fmt::format(fmt::runtime(word), fmt::format("at + {}u", i)));
    text += fmt::format(" return {}; }}\n", unpacked(type, 0));
}

void GlslWriter::addWriter(const GlslType& type, std::string_view store) {
    declare(type);
    std::vector<std::string> scalars(4 * wordCountOf(type), "0u");
    pack(type, "record", scalars);
    text += fmt::format("void moteWrite(uint at, {} record) {{", nameOf(type));
    for (std::size_t i = 0; i < wordCountOf(type); i++) {
        const std::string word = fmt::format("uvec4({})", fmt::join(std::span(scalars).subspan(4 * i, 4), ", "));
        text += fmt::format(" {};", fmt::format(fmt::runtime(store), fmt::format("at + {}u", i), word));
    }
    text += " }\n";
}

void GlslWriter::addPlaces(const GlslType& type, std::string_view name) {
    std::vector<std::string_view> names;
    std::vector<std::size_t> places;
    for (const GlslMember& member : type.members) {
        names.push_back(member.name);
        places.push_back(member.offset / 4);
    }
    text += fmt::format("struct Mote{0}Places {{ uint {1}; }};\nconst Mote{0}Places {2} = Mote{0}Places({3}u);\n",
                        type.name, fmt::join(names, ", "), name, fmt::join(places, "u, "));
    addConstant(fmt::format("mote{}Size", type.name), type.scalars);
}

void GlslWriter::addConstant(std::string_view name, std::size_t value, std::string_view type) {
    text += fmt::format("const {0} {1} = {0}({2}u);\n", type, name, value);
}

void GlslWriter::addConstant(std::string_view name, float value) {
    text += fmt::format("const float {} = {:.9e};\n", name, value);
}

void GlslWriter::addChoices(std::string_view prefix, std::span<const std::string_view> choices, std::string_view type) {
    for (std::size_t i = 0; i < choices.size(); i++) {
        std::string name(prefix);
        for (std::size_t at = 0; at < choices[i].size(); at++) {
            const char letter = choices[i][at];
            const bool startsWord = at == 0 || choices[i][at - 1] == '_';
            if (letter != '_') name += startsWord && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        addConstant(name, i, type);
    }
}

}  // namespace mote::detail
