# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Describes any object by what it holds, in terms that are the same in every process and every Ruby. It runs nothing
    # that is lazy, and never asks an object to inspect itself.
    class Content
      MOST_OBJECTS = 300_000
      MOST_DEPTH = 40
      # A longer list is told by the checksums of its parts.
      MOST_ITEMS = 2_000
      MOST_BYTES = 200_000
      PARTS = 100
      # A prime.
      MODULUS = 2**61 - 1
      CLASS_OF = Kernel.instance_method(:class)
      VARIABLES_OF = Kernel.instance_method(:instance_variables)
      VARIABLE_OF = Kernel.instance_method(:instance_variable_get)
      NAME_OF = Module.instance_method(:name)
      # Two versions of a gem may keep the same thing in other ways.
      GEMS_DIFFER = RailgaugeProbe.on?("gems_differ")
      # By the name of a class, what its objects hold.
      READERS = {
        "Set" => ->(set) { set.to_a.sort_by { |item| Record.json(Content.of(item)) } },
        "Data" => :to_h.to_proc,
        "OpenStruct" => :to_h.to_proc,
        "URI::Generic" => :to_s.to_proc,
        "Date" => :to_s.to_proc,
        "BigDecimal" => :to_f.to_proc,
        "Pathname" => :to_s.to_proc,
        "StringIO" => :string.to_proc,
        "ActiveSupport::TimeWithZone" => :utc.to_proc,
        "ActiveRecord::Base" => :attributes.to_proc,
        "ActiveRecord::Relation" => ->(relation) { relation.loaded? ? relation.to_a : "a relation" },
        "Sequel::Model" => :values.to_proc,
        "Sequel::Dataset" => ->(_dataset) { "a relation" }
      }.freeze

      # Plain values, lists and hashes, as Record writes them.
      def self.of(value)
        catch(:too_large) { return new.describe(value) }
        (Array === value || Hash === value) ? "#{value.size} items" : "a large object"
      end

      def self.checksum(bytes)
        (("1" + bytes.unpack("H*").join).to_i(16) % MODULUS).to_s(16)
      end

      # Text as it is, if it is short enough to hand over.
      def self.bytes_of(string)
        bytes = string.b
        text = bytes.dup.force_encoding("UTF-8").valid_encoding?
        return bytes if text && bytes.size <= MOST_BYTES

        step = [bytes.size / PARTS, 1024].max
        parts = 0.step(bytes.size - 1, step).map { |at| "from byte #{at}, the checksum #{checksum(bytes[at, step])}" }
        parts.join("\n")
      end

      def initialize
        @left = MOST_OBJECTS
        @open = {}.compare_by_identity
      end

      def describe(value)
        throw :too_large if (@left -= 1) < 0

        case value
        when nil, true, false, Integer then value
        when Float then value.finite? ? format("%.12g", value).to_f : value.to_s
        when String then Content.bytes_of(value)
        when Symbol, Rational, Complex, Regexp then value.to_s
        when Time then value.getutc.strftime("%Y-%m-%d %H:%M:%S")
        when Module then NAME_OF.bind(value).call
        when Enumerator, Proc, Method, IO, Thread then "a #{name_of(CLASS_OF.bind(value).call)}"
        else within(value) { contents(value) }
        end
      rescue StandardError, NotImplementedError
        "an object that cannot be read"
      end

      private

      def within(value)
        return "a cycle" if @open.key?(value)
        return "a deeper object" if @open.size >= MOST_DEPTH

        begin
          @open[value] = true
          yield
        ensure
          @open.delete(value)
        end
      end

      def contents(value)
        case value
        when Array then list(value)
        when Hash then pairs(value.to_a)
        when Struct then pairs(value.each_pair.to_a)
        when Range then {"from" => describe(value.begin), (value.exclude_end? ? "until" : "to") => describe(value.end)}
        when MatchData then list(value.to_a)
        when Exception then "a #{name_of(value.class)}"
        else object(value)
        end
      end

      def list(items)
        return items.map { |item| describe(item) } if items.size <= MOST_ITEMS

        items.each_slice(items.size / PARTS).map do |part|
          "#{part.size} items with the checksum #{Content.checksum(text_of(part))}"
        end
      end

      # Plain items cost so little that any number of them is read.
      def text_of(items)
        return items.join(",") if items.all? { |item| Integer === item }
        return items.map { |item| format("%.12g", item) }.join(",") if items.all? { |item| Float === item }
        return items.map(&:b).join("\0") if items.all? { |item| String === item }

        Record.json(items.map { |item| describe(item) })
      end

      def pairs(entries)
        named = entries.map { |key, value| [key_of(key), value] }.sort_by(&:first)
        return [list(named.map(&:first)), list(named.map(&:last))] if named.size > MOST_ITEMS

        named.each_with_object({}) { |(key, value), described| described[key] = describe(value) }
      end

      def key_of(key)
        return key.to_s.b if Integer === key || Symbol === key || String === key

        described = describe(key)
        ((String === described) ? described : Record.json(described)).b
      end

      def object(value)
        owner = CLASS_OF.bind(value).call
        reader = owner.ancestors.map { |ancestor| READERS[name_of(ancestor)] }.compact.first
        return describe(reader.call(value)) if reader
        return "an object of a gem" if GEMS_DIFFER && of_a_gem?(owner)

        names = VARIABLES_OF.bind(value).call
        names.empty? ? "an object" : pairs(names.map { |name| [name, VARIABLE_OF.bind(value).call(name)] })
      end

      def of_a_gem?(owner)
        Array(owner.instance_method(:initialize).source_location).first.to_s.b =~ %r{/gems/[^/]+-\h}n
      end

      def name_of(owner)
        NAME_OF.bind(owner).call.to_s
      end
    end
  end
end
