#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "pose.h"

/// Records that C++ and GLSL share. Each is declared once, as a list of members, and its GLSL is generated from the C++
/// struct's own offsets.
namespace mote::detail {

/// Sixteen bytes, which shaders read and write in one access. A record takes whole words.
using Word = glm::uvec4;

/// A `bool` of four bytes.
struct Flag {
    Flag(bool isSet = false) : bits(isSet ? 1 : 0) {}  // NOLINT(google-explicit-constructor): it stands for a bool.
    explicit operator bool() const { return bits != 0; }

    std::uint32_t bits;
};

struct GlslType;

struct GlslMember {
    std::string_view name;
    std::size_t offset = 0;  ///< In bytes.
    const GlslType* type = nullptr;
};

struct GlslType {
    enum class Form { Floats, Naturals, Integer, Flag, Pose, Record };

    std::string_view name;
    Form form = Form::Record;
    std::size_t scalars = 1;
    std::span<const GlslMember> members{};
};

/// The GLSL type of `T`. An enumeration is a `uint`; other types are specialized below or by `MOTE_DESCRIBE_RECORD`.
template <class T>
inline constexpr GlslType glslType = [] {
    static_assert((std::is_enum_v<T> || std::is_unsigned_v<T>)&&sizeof(T) == 4, "GLSL has no such type.");
    return GlslType{"uint", GlslType::Form::Naturals};
}();

// clang-format off
template <> inline constexpr GlslType glslType<int>{"int", GlslType::Form::Integer};
template <> inline constexpr GlslType glslType<Flag>{"bool", GlslType::Form::Flag};
template <> inline constexpr GlslType glslType<float>{"float", GlslType::Form::Floats};
template <> inline constexpr GlslType glslType<glm::vec2>{"vec2", GlslType::Form::Floats, 2};
template <> inline constexpr GlslType glslType<glm::vec3>{"vec3", GlslType::Form::Floats, 3};
template <> inline constexpr GlslType glslType<glm::vec4>{"vec4", GlslType::Form::Floats, 4};
template <> inline constexpr GlslType glslType<std::array<glm::vec2, 3>>{"mat3x2", GlslType::Form::Floats, 6};
template <> inline constexpr GlslType glslType<glm::mat3>{"mat3", GlslType::Form::Floats, 9};
template <> inline constexpr GlslType glslType<glm::mat4>{"mat4", GlslType::Form::Floats, 16};
template <> inline constexpr GlslType glslType<Pose>{"mat4", GlslType::Form::Pose, 12};
template <> inline constexpr GlslType glslType<glm::uvec2>{"uvec2", GlslType::Form::Naturals, 2};
template <> inline constexpr GlslType glslType<glm::uvec4>{"uvec4", GlslType::Form::Naturals, 4};
/// Not every GPU has 64-bit integers, so GLSL gets two halves, the low one first.
template <> inline constexpr GlslType glslType<std::int64_t>{"uvec2", GlslType::Form::Naturals, 2};
template <> inline constexpr GlslType glslType<std::uint64_t>{"uvec2", GlslType::Form::Naturals, 2};
// clang-format on

template <class T>
struct MembersOf;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define MOTE_DECLARE_MEMBER(type, name) type name{};
#define MOTE_DESCRIBE_MEMBER(type, name) GlslMember{#name, offsetof(Record, name), &glslType<decltype(Record::name)>},

/// Gives GLSL a struct `MoteNAME` for an existing C++ struct. `MEMBERS(X)` is an `X(type, name)` for each member.
#define MOTE_DESCRIBE_RECORD(Type, NAME, MEMBERS)                                \
    template <>                                                                  \
    struct MembersOf<Type> {                                                     \
        using Record = Type;                                                     \
        static constexpr std::array all{MEMBERS(MOTE_DESCRIBE_MEMBER)};          \
    };                                                                           \
    template <>                                                                  \
    inline constexpr GlslType glslType<Type> {                                   \
#NAME, GlslType::Form::Record, sizeof(Type) / 4, MembersOf < Type> ::all \
    }

/// Declares `glsl::NAME`, and describes it.
#define MOTE_RECORD(NAME, MEMBERS)   \
    namespace glsl {                 \
    struct alignas(16) NAME {        \
        MEMBERS(MOTE_DECLARE_MEMBER) \
    };                               \
    }                                \
    MOTE_DESCRIBE_RECORD(glsl::NAME, NAME, MEMBERS)
// NOLINTEND(bugprone-macro-parentheses)

template <class Record>
inline constexpr std::size_t wordsOf = sizeof(Record) / sizeof(Word);
template <class Record>
inline constexpr std::size_t scalarsOf = sizeof(Record) / sizeof(std::uint32_t);

template <class Record>
void writeRecord(void* target, const Record& record) {
    std::memcpy(target, &record, sizeof(Record));
}

template <class Record>
Record readRecord(const void* source) {
    Record record;
    std::memcpy(static_cast<void*>(&record), source, sizeof(Record));
    return record;
}

/// Writes the GLSL for records and enumerations. Generated names start with `mote`, unless the caller chooses them.
class GlslWriter {
public:
    std::string text;

    /// The struct `MoteNAME`, after those that it contains, and the constants `moteNAMEWords` and `moteBlankNAME`.
    template <class... Records>
    void declare() {
        (declare(glslType<Records>), ...);
    }
    /// A function `moteReadNAME(uint at)`. `word` is an expression for word number `{}` of a buffer. Members that a
    /// shader doesn't use cost nothing.
    template <class... Records>
    void addReader(std::string_view word) {
        (addReader(glslType<Records>, word, glslType<Records>.name), ...);
    }
    /// The same, as `moteReadSUFFIX`, for a record that lies in two buffers.
    template <class Record>
    void addReader(std::string_view word, std::string_view suffix) {
        addReader(glslType<Record>, word, suffix);
    }
    /// A function `moteWrite(uint at, MoteNAME record)`. `store` is a statement that sets word `{0}` to `{1}`.
    template <class... Records>
    void addWriter(std::string_view store) {
        (addWriter(glslType<Records>, store), ...);
    }
    /// For a record of `uint`s that kernels change one by one: a constant `name`, whose members are the offsets.
    template <class Record>
    void addPlaces(std::string_view name) {
        addPlaces(glslType<Record>, name);
    }

    void addConstant(std::string_view name, std::size_t value, std::string_view type = "uint");
    void addConstant(std::string_view name, float value);
    /// A constant for each choice: `y_axis` after the prefix `facing` is `facingYAxis`.
    void addChoices(std::string_view prefix, std::span<const std::string_view> choices, std::string_view type = "uint");

private:
    void declare(const GlslType& type);
    void addReader(const GlslType& type, std::string_view word, std::string_view suffix);
    void addWriter(const GlslType& type, std::string_view store);
    void addPlaces(const GlslType& type, std::string_view name);

    std::vector<const GlslType*> declared_;
};

}  // namespace mote::detail
