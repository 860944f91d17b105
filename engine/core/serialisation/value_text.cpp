#include "value_text.h"

#include <algorithm>

#include "scalar_text.h"

namespace mote::detail {
namespace {

using detail::readLeaf;
using detail::writeLeaf;

template <class T>
concept NumberOrVector = std::same_as<T, Angles> || std::same_as<T, PerAxis>;

template <NumberOrVector T>
bool readLeaf(const Data& data, T& triple, Reader& reader) {
    if (data.isList()) return readLeaf(data, static_cast<glm::vec3&>(triple), reader);
    float number = 0;
    if (!readLeaf(data, number, reader)) return false;
    triple = T(number);
    return true;
}

template <NumberOrVector T>
Data writeLeaf(const T& triple, const Writer& writer) {
    return triple == T(triple.z) ? writeLeaf(triple.z, writer)
                                 : writeLeaf(static_cast<const glm::vec3&>(triple), writer);
}

/// Whether `[a, b]` means a range.
template <class T>
constexpr bool pairIsRange = std::convertible_to<float, T>;

constexpr std::array<std::string_view, 6> easeNames{"linear", "smooth", "step", "ease_in", "ease_out", "ease_in_out"};

template <class T>
bool isRange(const Data& data) {
    return data.isMap() || (pairIsRange<T> && data.isList() && data.items.size() == 2);
}

template <class T>
bool readRange(const Data& data, Range<T>& range, Reader& reader) {
    static constexpr std::array<std::string_view, 2> keys{"min", "max"};
    if (data.isMap() && !reader.allowOnly(data, keys)) return false;
    const Data* min = data.isMap() ? data.find("min") : &data.items.front();
    const Data* max = data.isMap() ? data.find("max") : &data.items.back();
    if (min == nullptr || max == nullptr) {
        reader.error(data.at, "a range needs both 'min' and 'max'");
        return false;
    }
    const bool readMin = readLeaf(*min, range.min, reader);
    return readLeaf(*max, range.max, reader) && readMin;
}

template <class T>
bool readKey(const Data& data, Key<T>& key, Reader& reader) {
    if (!data.isList() || data.items.size() < 2 || data.items.size() > 3) {
        const bool lostColor = std::same_as<T, Color> && data.isList();
        return reader.expected(
            data, lostColor ? "keys such as [0, \"#ff8800\"]" : "keys such as [0.5, VALUE] or [0.5, VALUE, smooth]");
    }
    bool ok = readLeaf(data.items[0], key.at, reader);
    if (isRange<T>(data.items[1])) {
        ok = readRange(data.items[1], key.range, reader) && ok;
    } else {
        ok = readLeaf(data.items[1], key.range.min, reader) && ok;
        key.range.max = key.range.min;
    }
    if (data.items.size() < 3) return ok;
    if (data.items[2].isList()) {
        key.ease = Ease::Bezier;
        return readLeaf(data.items[2], key.bezier, reader) && ok;
    }
    const auto ease = findWord(data.items[2].text, easeNames);
    if (!ease) {
        return reader.expected(
            data.items[2],
            "linear, smooth, step, ease_in, ease_out, ease_in_out or [x1, y1, x2, y2] as a key's third item");
    }
    key.ease = static_cast<Ease>(*ease);
    return ok;
}

template <class Item, class ReadItem>
bool readItems(const Data& data, std::vector<Item>& items, Reader& reader, ReadItem readItem) {
    if (!data.isList()) return reader.expected(data, "a list here");
    items.resize(data.items.size());
    bool ok = true;
    for (std::size_t i = 0; i < items.size(); i++) ok = readItem(data.items[i], items[i], reader) && ok;
    return ok;
}

template <class T>
bool readCurve(const Data& data, Curve<T>& curve, Reader& reader) {
    if (data.isList()) return readItems(data, curve.keys, reader, readKey<T>);
    static constexpr std::array<std::string_view, 3> keys{"curve", "over", "scale"};
    bool ok = reader.allowOnly(data, keys);
    ok = readItems(*data.find("curve"), curve.keys, reader, readKey<T>) && ok;
    if (const Data* over = data.find("over")) ok = readLeaf(*over, curve.over, reader) && ok;
    if (const Data* scale = data.find("scale")) ok = readLeaf(*scale, curve.scale, reader) && ok;
    for (const std::string_view word : {"life", "emitter"}) {
        if (sameWord(curve.over, word)) curve.over = word;
    }
    if (curve.over.starts_with('$')) curve.over.erase(0, 1);
    return ok;
}

template <class T>
bool readConstant(const Data& data, T& constant, Reader& reader) {
    return readLeaf(data, constant, reader);
}

template <class T>
bool readPick(const Data& data, Pick<T>& pick, Reader& reader) {
    static constexpr std::array<std::string_view, 1> keys{"pick"};
    return reader.allowOnly(data, keys) && readItems(*data.find("pick"), pick.options, reader, readConstant<T>);
}

template <class T, class Form>
bool readForm(const Data& data, Value<T>& value, Reader& reader, bool (*read)(const Data&, Form&, Reader&)) {
    Form form{};
    if (!read(data, form, reader)) return false;
    value.form = std::move(form);
    return true;
}

template <class T>
bool readValue(const Data& data, Value<T>& value, Reader& reader) {
    if (isParam(data)) return readForm(data, value, reader, readParam);
    if (data.find("pick") != nullptr) return readForm(data, value, reader, readPick<T>);
    if (data.find("curve") != nullptr || (data.isList() && !data.items.empty() && data.items.front().isList())) {
        return readForm(data, value, reader, readCurve<T>);
    }
    if (data.isMap() && data.find("min") == nullptr && data.find("max") == nullptr) {
        static constexpr std::array<std::string_view, 7> keys{"min", "max", "pick", "curve", "over", "scale", "param"};
        return reader.allowOnly(data, keys) && reader.expected(data, "{min, max}, {pick}, {curve} or {param}");
    }
    if (isRange<T>(data)) return readForm(data, value, reader, readRange<T>);
    if (std::same_as<T, float> && data.isList())
        return reader.expected(data, "a number, a range [min, max] or a curve [[0, a], [1, b]]");
    return readForm(data, value, reader, readConstant<T>);
}

template <class T>
Data writeForm(const T& constant, const Writer& writer) {
    return writeLeaf(constant, writer);
}

template <class T>
Data writeForm(const Range<T>& range, const Writer& writer) {
    Data min = writeLeaf(range.min, writer);
    Data max = writeLeaf(range.max, writer);
    if (pairIsRange<T> && min.isScalar() && max.isScalar()) return Data::list({min, max});
    return Data::map().set("min", std::move(min)).set("max", std::move(max));
}

template <class T>
Data writeForm(const Pick<T>& pick, const Writer& writer) {
    Data options = Data::list();
    for (const T& option : pick.options) options.items.push_back(writeLeaf(option, writer));
    return Data::map().set("pick", std::move(options));
}

template <class T>
Data writeForm(const Curve<T>& curve, const Writer& writer) {
    Data keys = Data::list();
    for (const Key<T>& key : curve.keys) {
        Data item =
            Data::list({writeLeaf(key.at, writer), key.range.min == key.range.max ? writeLeaf(key.range.min, writer)
                                                                                  : writeForm(key.range, writer)});
        if (key.ease == Ease::Bezier) {
            item.items.push_back(writeLeaf(key.bezier, writer));
        } else if (key.ease != Ease::Linear) {
            item.items.push_back(Data::scalar(std::string(easeNames.at(static_cast<std::size_t>(key.ease)))));
        }
        keys.items.push_back(std::move(item));
    }
    if (curve.over.empty() && curve.scale == 1) return keys;
    Data map = Data::map().set("curve", std::move(keys));
    if (!curve.over.empty()) map.set("over", Data::scalar(curve.over));
    if (curve.scale != 1) map.set("scale", writeLeaf(curve.scale, writer));
    return map;
}

Data writeForm(const Param& parameter, const Writer& writer) { return writeParam(parameter, writer); }

template <class T>
Data writeValue(const Value<T>& value, const Writer& writer) {
    return std::visit([&writer](const auto& form) { return writeForm(form, writer); }, value.form);
}

template <class T>
std::vector<double> numbersOfValue(const Value<T>& value) {
    std::vector<double> numbers;
    const auto add = [&numbers](const T& constant, float scale = 1) {
        // A colour is clamped after scaling, so only what is written has to be in range.
        for (const double number : numbersOf(constant))
            numbers.push_back(std::same_as<T, Color> ? number : static_cast<float>(number) * scale);
    };
    if (const auto* constant = std::get_if<T>(&value.form)) {
        add(*constant);
    } else if (const auto* range = std::get_if<Range<T>>(&value.form)) {
        add(range->min);
        add(range->max);
    } else if (const auto* pick = std::get_if<Pick<T>>(&value.form)) {
        for (const T& option : pick->options) add(option);
    } else if (const auto* curve = std::get_if<Curve<T>>(&value.form)) {
        for (const Key<T>& key : curve->keys) {
            add(key.range.min, curve->scale);
            add(key.range.max, curve->scale);
        }
    }
    return numbers;
}

template <class T>
constexpr FieldType valueType = leafType<Value<T>, readValue<T>, writeValue<T>, numbersOfValue<T>>();

std::vector<double> numbersOfPerAxis(const PerAxis& amounts) { return numbersOf(amounts); }

Data writePerAxis(const PerAxis& amounts, const Writer& writer) { return writeLeaf(amounts, writer); }

}  // namespace

bool isParam(const Data& data) { return data.text.starts_with('$') || data.find("param") != nullptr; }

bool readParam(const Data& data, Param& parameter, Reader& reader) {
    static constexpr std::array<std::string_view, 2> keys{"param", "scale"};
    bool ok = !data.isMap() || reader.allowOnly(data, keys);
    ok = readLeaf(data.isMap() ? *data.find("param") : data, parameter.name, reader) && ok;
    if (const Data* scale = data.find("scale")) ok = readLeaf(*scale, parameter.scale, reader) && ok;
    if (parameter.name.starts_with('$')) parameter.name.erase(0, 1);
    return ok;
}

Data writeParam(const Param& parameter, const Writer& writer) {
    if (parameter.scale == 1) return Data::scalar(std::string("$").append(parameter.name));
    return Data::map().set("param", Data::scalar(parameter.name)).set("scale", writeLeaf(parameter.scale, writer));
}

const FieldType& fieldType(Tag<Value<float>> /*tag*/) { return valueType<float>; }
const FieldType& fieldType(Tag<Value<glm::vec2>> /*tag*/) { return valueType<glm::vec2>; }
const FieldType& fieldType(Tag<Value<glm::vec3>> /*tag*/) { return valueType<glm::vec3>; }
const FieldType& fieldType(Tag<Value<Angles>> /*tag*/) { return valueType<Angles>; }
const FieldType& fieldType(Tag<Value<PerAxis>> /*tag*/) { return valueType<PerAxis>; }
const FieldType& fieldType(Tag<Value<Color>> /*tag*/) { return valueType<Color>; }

const FieldType& fieldType(Tag<PerAxis> /*tag*/) {
    static constexpr FieldType type = leafType<PerAxis, readConstant<PerAxis>, writePerAxis, numbersOfPerAxis>();
    return type;
}

}  // namespace mote::detail
