# frozen_string_literal: true

module RailgaugeProbe
  # Writes records as lines of JSON.
  module Record
    # Tells the controller of something that it did not ask about. One write in append mode keeps workers apart.
    def self.announce(event, fields = {})
      append("events", fields.merge("event" => event))
    end

    def self.append(name, fields)
      line = line(fields)
      File.open(File.join(FOLDER, name), "ab") { |file| file.syswrite(line) }
    end

    def self.line(fields)
      json(fields.merge("pid" => Process.pid)) + "\n"
    end

    def self.json(value)
      case value
      when Hash then object(value)
      when Array then array(value)
      when Float then value.finite? ? value.to_s : "null"
      when Integer, true, false then value.to_s
      when nil then "null"
      else string(value)
      end
    end

    def self.object(hash)
      pairs = hash.map { |key, value| string(key) + ":" + json(value) }
      "{" + pairs.join(",") + "}"
    end

    def self.array(values)
      items = values.map { |value| json(value) }
      "[" + items.join(",") + "]"
    end

    # Bytes pass through as they are; the controller mends any that are not UTF-8.
    def self.string(value)
      escaped = value.to_s.b.gsub(/["\\\x00-\x1f]/n) { |byte| format("\\u%04x", byte.ord) }
      '"' + escaped + '"'
    end
  end
end
