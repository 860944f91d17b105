#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "scalar_text.h"
#include "trees.h"

namespace mote::foreign {
namespace {

using Json = nlohmann::json;

/// Builds a `Data` tree from the parser's events, since nlohmann's own tree has no line numbers.
class JsonTree final : public Json::json_sax_t {
public:
    JsonTree(const std::string& text, Job& job) : text_(text), stream_(text), lines_(text), job_(job) {}

    std::optional<Data> parse() {
        if (!Json::sax_parse(stream_, this)) return std::nullopt;
        return std::move(open_.front().data.items.front());
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(Data::scalar(value ? "true" : "false")); }
    bool number_integer(number_integer_t value) override { return add(Data::scalar(std::to_string(value))); }
    bool number_unsigned(number_unsigned_t value) override { return add(Data::scalar(std::to_string(value))); }
    // The number is formatted anew, since the parser's text has the locale's decimal point.
    bool number_float(double value, const string_t& /*text*/) override {
        return add(Data::scalar(fmt::format("{}", value)));
    }
    bool string(string_t& value) override { return add(Data::scalar(std::move(value))); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Data::map()); }
    bool start_array(std::size_t /*size*/) override { return open(Data::list()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        keyAt_ = takeToken();
        key_ = name;
        return open_.back().keys.insert(name).second || fail(keyAt_, detail::quote(name) + " is given twice; keep one");
    }

    bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& error) override {
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(" - ") != std::string_view::npos ? cause.find(" - ") + 3 : cause.find(' ') + 1);
        return fail(lines_.at(std::clamp<std::size_t>(byte, 1, text_.size() + 1) - 1),
                    fmt::format("this isn't valid JSON: {}", cause.substr(0, cause.find("; last read"))));
    }

private:
    struct Open {
        Data data;
        std::set<std::string> keys{};
    };

    bool fail(Position at, const std::string& message) {
        job_.report(at, message, Severity::Error);
        return false;
    }

    /// The position at which the token that was just read starts.
    Position takeToken() {
        const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n,:", end_), text_.size());
        end_ = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        return lines_.at(start);
    }

    bool place(Data& data) {
        data.at = takeToken();
        data.key = std::exchange(key_, {});
        data.keyAt = keyAt_;
        if (open_.size() > detail::deepestData)
            return fail(data.at, fmt::format("nested more than {} deep", detail::deepestData));
        return ++count_ <= detail::mostData || fail(data.at, fmt::format("more than {} values", detail::mostData));
    }

    bool add(Data data) { return place(open_.back().data.items.emplace_back(std::move(data))); }

    bool open(Data data) {
        const bool fits = place(data);
        open_.push_back({std::move(data)});
        return fits;
    }

    bool close() {
        takeToken();
        Data done = std::move(open_.back().data);
        open_.pop_back();
        open_.back().data.items.push_back(std::move(done));
        return true;
    }

    const std::string& text_;
    std::istringstream stream_;
    Lines lines_;
    Job& job_;
    std::vector<Open> open_{{Data::list()}};
    std::string key_;
    Position keyAt_;
    std::size_t end_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

std::optional<Data> parseJson(const std::string& text, Job& job) { return JsonTree(text, job).parse(); }

}  // namespace mote::foreign
