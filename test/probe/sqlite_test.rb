# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # The driver here is a stand-in that prints what it is given. test/system/probe_fence_test.rb has the real one.
  class ProbeSqliteTest < Test
    include ProbeCase

    DRIVER = <<~RUBY
      module SQLite3
        class Statement; def initialize(database, sql) puts sql.b.dump end; end
        class Database
          def initialize(file = nil) puts file if file end
          def execute_batch2(sql) puts sql.b.dump end
          def define_function(name) end
        end
      end
    RUBY
    # What stands before a file's name, that name, and what follows it.
    STATEMENTS = [
      ["ATTACH", "'/a as b;.db'", "AS x"], ["attach database", "?", "as x; SELECT 1"], ["ATTACH", ":has", "AS x"],
      ["/* vacuum */ -- ;\n ATTACH", "'/it''s' || CAST((1) AS text)", "AS x"], ["VACUUM main INTO", "'/b.db'", ";"]
    ].freeze
    OTHERS = ["SELECT 'attach ''x'' as y'", "VACUUM; INSERT INTO t VALUES ('é')", "SELECT attachments FROM t"].freeze

    def test_every_spelling_of_a_file_leads_to_one_copy
      original = write("data/a b.db", "rows")
      escaped = original.sub(" ", "%20")
      names = [original, "file:#{escaped}", "file://#{escaped}#part", "file://localhost#{escaped}", "../data/a b.db"]
      copies = use("#{names}.each { |name| SQLite3::Database.new(name) }").uniq
      assert_equal [["#{scratch}/outside", "rows"]], copies.map { |copy| [File.dirname(copy), File.read(copy)] }
    end

    def test_paths_with_the_same_letters_have_copies_of_their_own
      originals = %w[12 21].map { |shard| write("shard#{shard}/app.db", shard) }
      assert_equal %w[12 21], use("#{originals}.each { |name| SQLite3::Database.new(name) }").map { File.read(_1) }
    end

    def test_only_the_file_of_a_statement_is_led_through_the_probe
      texts = STATEMENTS.map { |parts| parts.join(" ") } + OTHERS + ['ATTACH "/c.db" AS x']
      expected = STATEMENTS.map { |parts| guarded(*parts) } + OTHERS + [guarded("ATTACH", "'/c.db'", "AS x")]
      prepared = use("#{texts}.each { |sql| SQLite3::Statement.new(SQLite3::Database.new, sql) }")
      assert_equal expected.map { |sql| squeezed(sql.b.dump) }, prepared.map { |sql| squeezed(sql) }
    end

    def test_a_batch_keeps_all_its_other_text
      random = Random.new(13)
      pieces = ["'", '"', "`", "[", "]", ";", "--", "/*", "*/", "\n", " ", "(", ")", "x", "'vacuum'", "é"]
      texts = Array.new(300) { "SELECT #{Array.new(random.rand(30)) { pieces.sample(random:) }.join}" }
      texts << "SELECT ';'; ATTACH 'a' AS x; VACUUM INTO 'b'"
      *others, last = use("#{texts}.each { |sql| SQLite3::Database.new.execute_batch2(sql) }")
      assert_equal texts[0..-2].map { |sql| sql.b.dump }, others
      assert_equal 2, last.scan("railgauge_private_file").size
    end

    private

    def guarded(head, file, tail) = "#{head} railgauge_private_file(#{file}) #{tail}"

    def squeezed(sql) = sql.gsub(/\s|\\n/, "")

    def use(call) = run_probed("require #{write("slot/driver.rb", DRIVER).inspect}\n#{call}").lines(chomp: true)
  end
end
