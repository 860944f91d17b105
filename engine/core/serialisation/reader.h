#pragma once

#include <mote/fields.h>
#include <mote/result.h>

#include <any>
#include <filesystem>

#include "data.h"

namespace mote::detail {

/// Fills described structs from a document. After an error it leaves that field as it was and goes on, so that one load
/// reports every error. Limits and rules are `checkFields`'s job.
class Reader {
public:
    Reader(std::string file, std::filesystem::path folder, Diagnostics& diagnostics)
        : file_(std::move(file)), folder_(std::move(folder)), diagnostics_(diagnostics) {}

    /// Whatever the records being read need in order to select their types.
    std::any context;

    void read(const Data& data, void* target, const FieldType& type);
    void readField(const Data& data, const FieldInfo& field);

    /// The index among `names` of a map's `type`. `what` names the family in messages: "shape".
    std::optional<std::size_t> readType(const Data& map, std::span<const std::string_view> names,
                                        std::string_view what);
    /// Reports the keys of `map` that aren't among `known`.
    bool allowOnly(const Data& map, std::span<const std::string_view> known);

    void error(Position at, std::string message);
    /// Reports that the current field needs `what` and got `data`. Always false.
    bool expected(const Data& data, std::string_view what);

    [[nodiscard]] const FieldInfo& field() const { return *field_; }
    [[nodiscard]] const std::string& file() const { return file_; }
    /// The folder that relative paths start from.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    /// For a key with a plain and a wider member: reads into the plain one, unless only the wider one fits the data.
    void readEither(const Data& data, const FieldInfo& field);
    void readChoice(const Data& data, void* target, const FieldType& type);
    void readRecord(const Data& data, void* target, const FieldType& type);
    void readList(const Data& data, void* target, const FieldType& type);

    static constexpr FieldInfo topLevel{.key = "the file"};

    std::string file_;
    std::filesystem::path folder_;
    Diagnostics& diagnostics_;
    const FieldInfo* field_ = &topLevel;
    std::size_t listItems_ = 0;
};

}  // namespace mote::detail
