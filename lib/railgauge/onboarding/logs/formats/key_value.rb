# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # Lograge's usual line: `method=GET path=/posts/7 format=html ... status=200`.
        class KeyValue < Format
          MARK = /method=/ #: Regexp
          FIELDS = %w[method path format status].to_h { |name| [name, /(?<![\w=?&"])#{name}=(?:"([^"]*)"|(\S+))/] }
            .freeze #: Hash[String, Regexp]

          # @rbs override
          def read(lines) = super(lines.grep(mark).select { |line| own?(line) })

          private

          # @rbs override
          def mark = MARK

          #: (String) -> bool
          def own?(line) = !line.match?(HerokuRouter::OWN)

          # @rbs override
          def entry_in(line)
            status = field("status", line)
            return unless status

            verb, target, format = %w[method path format].map { |name| field(name, line) }
            Entry.of(verb:, target:, status: status.to_i, format:)
          end

          #: (String, String) -> String?
          def field(name, line) = FIELDS.fetch(name).match(line)&.captures&.compact&.first
        end
      end
    end
  end
end
