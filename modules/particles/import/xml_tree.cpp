#include <fmt/format.h>

#include <pugixml.hpp>

#include "scalar_text.h"
#include "trees.h"

namespace mote::foreign {
namespace {

/// A real file has about sixty tags.
constexpr std::size_t mostTags = 10'000;

class FlatXml {
public:
    FlatXml(const std::string& text, Job& job) : lines_(text), job_(job) {}

    Data map = Data::map();

    [[nodiscard]] Position at(std::ptrdiff_t offset) const {
        return lines_.at(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
    }

    void readPlist(pugi::xml_node dictionary) {
        for (const pugi::xml_node key : dictionary.children("key")) {
            const pugi::xml_node value = key.next_sibling();
            const std::string_view type = value.name();
            if (type.empty() || type == "key") {
                job_.report(at(key.offset_debug()), detail::quote(key.child_value()) + " has no value",
                            Severity::Error);
            } else {
                add(key.child_value(), type == "true" || type == "false" ? type : value.child_value(), value);
            }
        }
    }

    void readPex(pugi::xml_node configuration) {
        for (const pugi::xml_node element : configuration.children()) {
            for (const pugi::xml_attribute attribute : element.attributes()) {
                const std::string part = attribute.name();
                add(element.name() + (part == "value" ? "" : part), attribute.value(), element);
            }
        }
    }

private:
    void add(const std::string& key, std::string_view text, pugi::xml_node node) {
        Data item = Data::scalar(std::string(text));
        item.at = item.keyAt = at(node.offset_debug());
        if (!keys_.insert(key).second)
            job_.report(item.at, detail::quote(key) + " is given twice; keep one", Severity::Error);
        map.set(key, std::move(item));
    }

    Lines lines_;
    Job& job_;
    std::set<std::string> keys_;
};

}  // namespace

std::optional<Data> parseDesignerXml(const std::string& text, Job& job) {
    const auto fail = [&job](Position at, const std::string& message) {
        job.report(at, message, Severity::Error);
        return std::nullopt;
    };
    if (text.starts_with("bplist"))
        return fail({}, "this property list is binary; `plutil -convert xml1` makes it XML");
    const auto isMarkup = [](char c) { return c == '<' || c == '"' || c == '\''; };
    if (static_cast<std::size_t>(std::count_if(text.begin(), text.end(), isMarkup)) > mostTags)
        return fail({}, fmt::format("more than {} tags and quotes, which is no single emitter", mostTags));

    FlatXml flat(text, job);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed) return fail(flat.at(parsed.offset), fmt::format("this isn't valid XML: {}", parsed.description()));
    const pugi::xml_node root = document.document_element();
    flat.map.at = flat.at(root.offset_debug());
    flat.map.key = root.name();
    flat.readPlist(root.child("dict"));
    if (detail::sameWord(root.name(), "particleEmitterConfig")) flat.readPex(root);
    if (flat.map.find("maxParticles") == nullptr)
        return fail(flat.map.at, "this is no emitter of Particle Designer: it has no 'maxParticles'");
    return std::move(flat.map);
}

}  // namespace mote::foreign
