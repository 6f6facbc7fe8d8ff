# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # Something that stacks do not show, such as a query, with the line of the program that led to it.
      class Note < Value
        # The code of the finding that it may become.
        attr_reader :code #: String
        # The query, the partial, the exception's class or the log's level.
        attr_reader :subject #: String?
        attr_reader :file #: String
        attr_reader :line #: Integer
        # Totals over the trial. `actions` counts only those in which it happened.
        attr_reader :times #: Integer
        attr_reader :actions #: Integer
        attr_reader :seconds #: Float
        attr_reader :bytes #: Integer

        #: ([String, String?, String, Integer, Integer, Integer, Float, Integer]) -> Note
        def self.from_row(row)
          code, subject, file, line, times, actions, seconds, bytes = row
          new(code:, subject:, file:, line:, times:, actions:, seconds:, bytes:)
        end

        #: (System::Secrets) -> Note
        def without(secrets)
          text = subject
          text ? with(subject: secrets.scrub(text)) : self
        end

        # Those of all these processes, with their paths from the program's root.
        #: (Array[RecorderOutput], root: String) -> Array[Note]
        def self.of(outputs, root:)
          combine(outputs.flat_map(&:notes)).map { |note| note.with(file: note.file.delete_prefix("#{root}/")) }
        end

        # Adds up the notes that several processes made of the same thing.
        #: (Array[Note]) -> Array[Note]
        def self.combine(notes)
          groups = notes.group_by { |note| [note.code, note.subject, note.file, note.line] }
          groups.values.map do |alike|
            alike.fetch(0).with(
              times: alike.sum(&:times), actions: alike.sum(&:actions),
              seconds: alike.sum(0.0, &:seconds), bytes: alike.sum(&:bytes)
            )
          end
        end
      end
    end
  end
end
