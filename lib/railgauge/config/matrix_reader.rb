# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a variant of every cell of a matrix, each with the baseline that it is compared with.
    class MatrixReader
      EXAMPLE = "{jit: [off, yjit], malloc: [system, jemalloc]}" #: String
      # Before `exclude`.
      MAX_CELLS = 1024 #: Integer

      # @rbs @folder: Folder
      # @rbs @field: Field
      # @rbs @most: Integer
      # @rbs @axes: Hash[String, Axis]

      #: (Folder, Field, most: Integer) -> void
      def initialize(folder, field, most:)
        @folder = folder
        @field = field
        @most = most
        @axes = field.entries(example: "matrix: #{EXAMPLE}").to_h { |key, node| [key, Axis.new(key, node)] }
        field.refuse("matrix is empty", hint: "write it like `matrix: #{EXAMPLE}`") if @axes.empty?
      end

      #: (compare: Field?, exclude: Field?) -> Array[Variant]
      def read(compare:, exclude:)
        cells = all_cells.then { |all| exclude ? without(all, exclude) : all }
        too_many(cells.size) if cells.size > @most
        names = names(cells)
        axis = compare && compared_axis(compare)
        cells.map do |cell|
          first = axis && cells.find { |other| other.except(axis) == cell.except(axis) }
          variant(names.fetch(cell), cell).with(baseline: first && names.fetch(first))
        end
      end

      private

      #: () -> Array[Hash[String, String]]
      def all_cells
        count = @axes.values.reduce(1) { |product, axis| product * axis.levels.size }
        too_many(count) if count > MAX_CELLS
        none = [{}] #: Array[Hash[String, String]]
        @axes.values.reduce(none) { |cells, axis| cells.flat_map { |cell| axis.levels.keys.map { |level| cell.merge({axis.key => level}) } } }
      end

      #: (Integer) -> bot
      def too_many(count) = @field.refuse("the matrix has #{count} cells, and the most is #{@most}", hint: "drop a level, or `exclude` some cells")

      #: (Array[Hash[String, String]], Field) -> Array[Hash[String, String]]
      def without(cells, field)
        patterns = field.list.map { |item| pattern(item) }
        cells.reject { |cell| patterns.any? { |pattern| pattern <= cell } }
          .tap { |left| field.refuse("exclude leaves no cell to run", hint: "name a level of more axes in each item") if left.empty? }
      end

      #: (Field) -> Hash[String, String]
      def pattern(item)
        item.entries(example: "[{jit: yjit, malloc: system}]").to_h do |key, node|
          levels = axis(Field.new(Node.scalar(key, node.location), "axis")).levels
          field = Field.new(node, "level of #{key}")
          [key, levels.find { |name, value| [name, value.text].include?(field.text) }&.first || field.choice(levels.keys)]
        end
      end

      #: (Field) -> Axis
      def axis(field) = @axes[field.text] || @axes.fetch(Field.new(field.node, "axis").choice(@axes.keys))

      #: (Field) -> String
      def compared_axis(field)
        found = axis(field)
        field.refuse("#{found.key} has one level, so there is nothing to compare", hint: "compare another axis") if found.levels.one?
        found.key
      end

      # An axis with one level tells no cells apart, so it stays out of their names.
      #: (Array[Hash[String, String]]) -> Hash[Hash[String, String], String]
      def names(cells)
        cells.each_with_object({}) do |cell, found|
          telling = cell.reject { |key, _| @axes.fetch(key).levels.one? }
          found[cell] = Name.free(Name.from((telling.empty? ? cell : telling).map { |key, level| "#{key}=#{level}" }.join(","), length: 58), found.values)
        end
      end

      #: (String, Hash[String, String]) -> Variant
      def variant(name, cell)
        none = {} #: Hash[String, Node]
        entries = cell.reduce(none) { |so_far, (key, level)| @axes.fetch(key).apply(so_far, level) }
        VariantReader.new(@folder).read(name, Node.map(entries, @field.location)).with(cell:)
      end
    end
  end
end
