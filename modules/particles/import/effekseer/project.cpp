#include "project.h"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>

#include "byte_reader.h"
#include "disk.h"

namespace mote::foreign::effekseer {
namespace {

// The largest real projects have 1.7 MB of XML, with 35,000 elements.
constexpr std::size_t mostElements = 1'000'000;
constexpr std::size_t mostBytes = std::size_t{32} << 20U;
constexpr int mostLevels = 200;

enum Stage { Alpha, Beta, Candidate, Final };

[[noreturn]] void refuse(const std::string& message, Position at = {}) {
    throw Error({{.line = at.line, .column = at.column, .message = message}});
}

std::string inflated(std::string_view packed) {
    std::string bytes(mostBytes, '\0');
    auto size = static_cast<uLongf>(bytes.size());
    const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                  reinterpret_cast<const Bytef*>(packed.data()), static_cast<uLong>(packed.size()));
    if (result == Z_BUF_ERROR) refuse("its project unpacks to more than 32 MB");
    if (result != Z_OK) refuse("its project can't be unpacked, so it is cut off or damaged");
    bytes.resize(size);
    return bytes;
}

/// The tree of an `.efkefc`, whose elements point into a table of names and one of values.
class PackedTree {
public:
    explicit PackedTree(std::string_view bytes) : reader_(bytes), names_(readTable()), values_(readTable()) {}

    void readInto(pugi::xml_node parent, int level = 0) {
        if (level > mostLevels) refuse(fmt::format("its elements nest more than {} deep", mostLevels));
        for (auto left = reader_.take<std::uint16_t>(); left > 0; left--) {
            if (++elements_ > mostElements) refuse(fmt::format("it has more than {} elements", mostElements));
            const pugi::xml_node element = parent.append_child(entryOf(names_));
            if (reader_.take<std::uint32_t>() != 0) element.text().set(entryOf(values_));
            if (reader_.take<std::uint32_t>() != 0) readInto(element, level + 1);
        }
    }

private:
    using Table = std::map<std::uint16_t, std::string>;

    Table readTable() {
        Table table;
        for (auto left = reader_.take<std::uint16_t>(); left > 0; left--) {
            const std::string_view text = reader_.bytes(reader_.take<std::uint16_t>());
            table[reader_.take<std::uint16_t>()] = text;
        }
        return table;
    }

    const char* entryOf(const Table& table) {
        const auto found = table.find(reader_.take<std::uint16_t>());
        if (found == table.end()) refuse("an element has no name or value, so it is damaged");
        textBytes_ += found->second.size();
        if (textBytes_ > mostBytes) refuse("its project unpacks to more than 32 MB");
        return found->second.c_str();
    }

    ByteReader reader_;
    Table names_;
    Table values_;
    std::size_t elements_ = 0;
    std::size_t textBytes_ = 0;
};

std::string_view projectChunkOf(std::string_view bytes) {
    ByteReader reader(bytes);
    reader.bytes(8);
    while (reader.left() > 0) {
        const std::string_view name = reader.bytes(4);
        const std::string_view chunk = reader.bytes(reader.take<std::uint32_t>());
        if (name == "EDIT") return chunk;
    }
    refuse("it holds no project, only what Effekseer's runtime reads; save it from Effekseer's editor");
}

/// Parses a version such as "1.43", "1.6β3", "1.50RC2" or "1.80.5". A single digit after the point stands for tens.
std::array<int, 3> versionOf(std::string_view text) {
    const auto takeNumber = [&text] {
        std::uint16_t number = 0;
        text.remove_prefix(static_cast<std::size_t>(
            std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data()));
        return int{number};
    };
    const auto take = [&text](std::string_view word) {
        const bool isThere = text.starts_with(word);
        if (isThere) text.remove_prefix(word.size());
        return isThere;
    };
    const int major = takeNumber();
    take(".");
    const std::size_t before = text.size();
    const int minor = takeNumber();
    const int number = major * 100 + (before - text.size() == 1 ? minor * 10 : minor);
    take(".0");
    const Stage stage = take("α") ? Alpha : (take("β") ? Beta : (take("RC") ? Candidate : Final));
    return {number, stage, takeNumber()};
}

}  // namespace

void Project::load(const std::string& bytes) {
    if (bytes.starts_with("SKFE"))
        refuse("an .efk holds only what Effekseer's runtime reads; convert its .efkefc or .efkproj");
    if (bytes.starts_with("EFKE")) {
        const std::string tree = inflated(projectChunkOf(bytes));
        PackedTree(tree).readInto(document);
    } else {
        const std::string text = detail::asUtf8(bytes);
        if (static_cast<std::size_t>(std::ranges::count(text, '<')) > 2 * mostElements)
            refuse(fmt::format("it has more than {} elements", mostElements));
        const Lines& starts = lines.emplace(text);
        const pugi::xml_parse_result parsed = document.load_buffer(
            text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
        if (!parsed)
            refuse(fmt::format("this isn't valid XML: {}", parsed.description()),
                   starts.at(static_cast<std::size_t>(parsed.offset)));
    }
    const pugi::xml_node top = document.child("EffekseerProject");
    if (top.child("Root").empty())
        refuse("this is no project of Effekseer: it has no 'EffekseerProject' with a 'Root'");
    version = versionOf(top.child_value("ToolVersion"));
}

bool Project::isBefore(Release release) const {
    constexpr std::array<std::array<int, 3>, 4> firsts{
        {{150, Beta, 3}, {160, Alpha, 2}, {170, Alpha, 2}, {180, Beta, 2}}};
    return version < firsts.at(static_cast<std::size_t>(release));
}

}  // namespace mote::foreign::effekseer
