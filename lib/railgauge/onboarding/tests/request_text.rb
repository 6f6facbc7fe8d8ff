# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # A test's request as Ruby for a scenario.
      class RequestText
        # The local variable that makes texts new, and its Ruby.
        MARK = "mark" #: String
        MARK_SIZE = 8 #: Integer
        MARK_LINE = "#{MARK} = user.rand(36**#{MARK_SIZE}).to_s(36)".freeze #: String
        # With the indentation of a block in the scenario.
        WIDTH = 116 #: Integer

        # @rbs @request: Request
        # @rbs @names: Names

        #: (Request, Names) -> void
        def initialize(request, names)
          @request = request
          @names = names
        end

        # `options` has Ruby, in place of what the test had.
        #: (?assign: String?, ?options: Hash[String, String?]) -> Array[String]
        def lines(assign: nil, options: {})
          call = "#{"#{assign} = " if assign}user.#{@request.verb.downcase} #{path}"
          given = {**parameters, "headers" => headers, **expectation}.merge(options).compact
          given.each_with_object([call]) do |(name, code), lines|
            argument = "#{name}: #{code}"
            fits = lines.fetch(-1).size + argument.size + 3 <= WIDTH
            lines[-1] += fits ? ", #{argument}" : ","
            lines << "  #{argument}" unless fits
          end
        end

        #: (?String) -> String
        def path(suffix = "") = joined([*@request.path, suffix])

        # A pattern for its path in a page, with a group for the number that takes the place of this part.
        #: (Part) -> String
        def link_pattern(numbered)
          pieces = @request.path.map do |piece|
            case piece
            when String then Regexp.escape(piece.sub(/\.\w+\z/, ""))
            when numbered then "(\\d+)"
            else "[^/]+"
            end
          end
          "%r{#{pieces.join}}"
        end

        private

        #: () -> Hash[String, String?]
        def parameters
          body = code_of(@request.body) unless @request.read?
          {"query" => code_of(@request.query), (@request.json ? "json" : "form") => body}
        end

        # Rails keeps a JSON body that is no object under `_json`.
        #: (Part::value) -> String?
        def code_of(value)
          data = data_of(value)
          return if data.nil? || data == {}

          Literal.of((data.is_a?(Hash) && data.keys == ["_json"]) ? data["_json"] : data)
        end

        #: () -> String?
        def headers
          fields = @request.headers.transform_values { |pieces| Literal::Code.new(source: joined(pieces)) }
          "{#{fields.map { |name, code| "#{name.dump} => #{code.source}" }.join(", ")}}" if fields.any?
        end

        #: () -> Hash[String, String?]
        def expectation
          return {} unless @request.redirect?

          segments = @request.location
          return {"status" => @request.status.to_s} unless segments
          return {"redirect_to" => Literal.of(segments.join("/"))} if segments.all?

          pattern = segments.map { |segment| segment ? Regexp.escape(segment) : "[^/]+" }.join("/")
          {"redirect_to" => "%r{\\A#{pattern}\\z}"}
        end

        #: (Part::value) -> Literal::data
        def data_of(value)
          return value.map { |item| data_of(item) } if value.is_a?(Array)
          return value unless value.is_a?(Part)
          return Literal::Code.new(source: source_of(value)) unless value.kind == "fields"

          value.fields.transform_values { |inner| data_of(inner) }
        end

        #: (Part) -> String
        def source_of(part)
          case part.kind
          when "row" then @names.of_row(part)
          when "number" then "user.number % 250"
          when "token" then @names.of_token
          when "upload" then @names.of_upload(part)
          when "password" then Literal.of(Routing::Account::PASSWORD)
          when "either" then "user.pick(#{Literal.of([*part.choices])})"
          when "unique", "prose" then marked(part)
          else raise ArgumentError, "a #{part.kind} cannot be written down"
          end
        end

        # The mark comes last, or before the domain of an address. The text gives way if the column has no room for all.
        #: (Part) -> String
        def marked(part)
          text = part.text.to_s
          gap, domain = (part.kind == "prose") ? [" ", ""] : ["", text[/@.*/m].to_s]
          spare = part.room&.then { |room| room - gap.size - domain.size - MARK_SIZE }
          return "#{MARK}[0, #{part.room}]" if spare&.negative?

          kept = text.delete_suffix(domain)[0, spare || text.size]
          "\"#{inner("#{kept}#{gap}")}\#{#{MARK}}#{inner(domain)}\""
        end

        #: (Array[String | Part]) -> String
        def joined(pieces)
          "\"#{pieces.map { |piece| piece.is_a?(Part) ? "\#{#{source_of(piece)}}" : inner(piece) }.join}\""
        end

        # Text for a string in double quotes.
        #: (String) -> String
        def inner(text) = Literal.of(text).delete_prefix('"').delete_suffix('"')
      end
    end
  end
end
