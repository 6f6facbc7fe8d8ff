# frozen_string_literal: true

module Railgauge
  module Config
    module Databases
      # Reads `rows`, into a count or a factor for each table.
      module RowsReader
        MOST_ROWS = 100_000_000 #: Integer
        MULTIPLES = {"" => 1, "k" => 1000, "m" => 1_000_000}.freeze #: Hash[String, Integer]
        # A comma before three digits is within a number.
        THOUSANDS = /(?<=\d),(?=\d{3}(?!\w))/ #: Regexp
        EXAMPLE = "{reviews: 1_000_000}" #: String
        HINT = "write `#{EXAMPLE}`, or `100x` for every table".freeze #: String
        OPTION_HINT = "write `--rows reviews=1_000_000,products=20_000`, or `--rows 100x` for every table" #: String

        #: (Field) -> Hash[String, Integer | String]
        def self.read(field)
          return {Workload::EVERY_TABLE => factor(field, hint: HINT)} unless field.map? || field.list?

          entries = field.entries(example: EXAMPLE)
          refuse_commas(field) if entries.any? { |name, node| node.null? && name.match?(/\A\d+\z/) }
          entries.to_h { |name, node| [name, size(name, Field.new(node, label_for(name)), hint: HINT)] }
        end

        # Such as `100x,reviews=1M`.
        #: (Field) -> Hash[String, Integer | String]
        def self.read_option(field)
          field.text.gsub(THOUSANDS, "").split(",").to_h do |part|
            table, _, amount = part.rpartition(/[=:]/)
            name = table.strip.empty? ? Workload::EVERY_TABLE : table.strip
            [name, size(name, Field.at(amount, field.location, label: label_for(name)), hint: OPTION_HINT)]
          end
        end

        # Gives the workload, unless growth would reach the user's own database.
        #: (Workload, at: Location?) -> Workload
        def self.check(workload, at:)
          return workload unless workload.shared_database && workload.grows?

          raise InputError.new("`rows` grows only Railgauge's own copy, and with `shared_database` there is none",
            at:, hint: "remove one of them, or fill the shared database yourself")
        end

        #: (String) -> String
        def self.label_for(name) = (name == Workload::EVERY_TABLE) ? "rows" : "rows of #{Wording.quote(name)}"

        #: (String, Field, hint: String) -> (Integer | String)
        def self.size(name, field, hint:)
          return factor(field, hint:) if name == Workload::EVERY_TABLE || field.word.match?(/[x×]/)

          quantity = Quantity.parse(field.word.gsub(THOUSANDS, ""))
          count = quantity ? quantity.amount * MULTIPLES.fetch(quantity.unit, 0) : 0r
          return count.to_i if count.denominator == 1 && count.between?(1, MOST_ROWS)

          field.expected("a whole number up to #{System::Digits.grouped(MOST_ROWS)}, or a factor", hint:)
        end

        #: (Field, hint: String) -> String
        def self.factor(field, hint:)
          quantity = Quantity.parse(field.word.tr("×", "x").gsub(THOUSANDS, ""))
          amount = (quantity&.unit == "x") ? quantity&.amount : nil
          field.expected("a factor from 1x to #{MOST_ROWS}x", hint:) unless amount&.between?(1, MOST_ROWS)

          "#{amount.to_f.to_s.delete_suffix(".0")}x"
        end

        #: (Field) -> bot
        def self.refuse_commas(field)
          field.refuse("within braces, a comma ends a number", hint: "write it like `#{EXAMPLE}`")
        end
        private_class_method :label_for, :size, :factor, :refuse_commas
      end
    end
  end
end
