# frozen_string_literal: true

# RDoc parses a small made-up library and writes its HTML pages.
require "fileutils"
require "rdoc/rdoc"
require "tmpdir"

CLASSES = 4
METHODS = 12

def method_source(number, index)
  <<~RUBY
    # Moves +count+ wagons to siding #{index}, as Yard#{(number + 1) % CLASSES}#shunt0 does. It is *never* _undone_.
    #
    # * The first wagon leads.
    # * The <tt>brake</tt> van comes last.
    #
    #   yard.shunt#{index}(3) { |wagon| wagon.couple }
    def shunt#{index}(count, brake: true)
      @wagons.first(count).each_with_index { |wagon, place| yield wagon if brake || place > #{index} }
      "\#{count} moved"
    end
  RUBY
end

Dir.chdir(Dir.mktmpdir)
files = Array.new(CLASSES) do |number|
  methods = Array.new(METHODS) { |index| method_source(number, index) }.join("\n")
  File.write("yard#{number}.rb", "# = Yard #{number}\n# Sorts wagons.\nclass Yard#{number}\n# How many fit.\nLENGTH = #{number}\nattr_reader :wagons\n\n#{methods}end\n")
  "yard#{number}.rb"
end

run_benchmark do
  FileUtils.rm_rf("doc")
  RDoc::RDoc.new.document(["--quiet", "--encoding", "UTF-8", "--op", "doc", *files])
  found = Array.new(CLASSES) { |number| File.binread("doc/Yard#{number}.html").scan('id="method-i-shunt').size }
  raise "the pages have #{found} methods" unless found == [METHODS] * CLASSES
end
