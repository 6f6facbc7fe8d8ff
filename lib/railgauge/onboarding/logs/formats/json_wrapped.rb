# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # Lines of another format, each within a JSON object, as Docker and log services keep them.
        class JsonWrapped < Format
          MARK = /"(?:log|message|msg|textPayload)" ?: ?"/ #: Regexp
          TEXT = %w[log message msg textpayload].freeze #: Array[String]
          OWNER = %w[requestid tags pid].freeze #: Array[String]

          # @rbs @parser: Parser

          #: () -> void
          def initialize
            @parser = Parser.new(Parser::FORMATS.reject { |_name, format| format == JsonWrapped })
          end

          # @rbs override
          def read(lines) = @parser.read(lines.grep(MARK).filter_map { |line| unwrapped(line) }.join("\n"))

          # @rbs override
          def take_unfinished = @parser.take_unfinished

          private

          #: (String) -> String?
          def unwrapped(line)
            fields = JsonLine.of(line)
            return unless fields

            owner = OWNER.map { |name| fields[name] }.hash
            "[#{owner}] #{fields.text(TEXT)}".b
          end
        end
      end
    end
  end
end
