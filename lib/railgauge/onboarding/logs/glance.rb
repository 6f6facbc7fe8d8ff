# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Looks at the start of a log, so that one of no use is named before any long step.
      module Glance
        MOST_MEGABYTES = 16 #: Integer
        FORMATS = "Railgauge reads the logs of Rails at the level info or debug, Lograge, nginx and Heroku, " \
          "and JSON lines with a method, a path and a status, plain or gzipped" #: String

        # Nil once it has found a usable request.
        #: (LogFile) -> String?
        def self.problem_of(file)
          parser = Parser.new
          reasons = [] #: Array[Symbol?]
          bytes = 0
          file.each_stretch do |text, _position|
            reasons |= parser.read(text).map(&:omission)
            return nil if reasons.include?(nil)

            bytes += text.bytesize
            break if bytes > MOST_MEGABYTES * 1024 * 1024
          end
          reasons |= parser.take_unfinished.map(&:omission)
          problem(file, reasons.compact, bytes) unless reasons.include?(nil)
        end

        #: (LogFile, Array[Symbol], Integer) -> String
        def self.problem(file, reasons, bytes)
          part = " in its first #{MOST_MEGABYTES} MB" if bytes > MOST_MEGABYTES * 1024 * 1024
          kinds = reasons.map { |reason| Omissions::REASONS.fetch(reason) }
          return "#{file.path} has no usable request#{part}, only these: #{kinds.join("; ")}." if kinds.any?
          return "#{file.path} is empty." if file.size.zero?

          "#{file.path} has no request in a known format#{part}. #{FORMATS}."
        end
        private_class_method :problem
      end
    end
  end
end
