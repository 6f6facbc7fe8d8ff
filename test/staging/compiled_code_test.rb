# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CompiledCodeTest < Test
    include CachedSteps

    FOLDER = Staging::Cached::CompiledCode::FOLDER
    PLAIN = Variant.new(name: "plain")

    def setup = use_own_cache

    def test_all_variants_get_the_bytecode_of_their_gems_or_none_does
      with_slots(PLAIN) do |(slot)|
        FileUtils.mkdir_p("#{slot.root}/#{FOLDER}/0a")
        File.write("#{slot.root}/#{FOLDER}/0a/01", "code of /gems/rails.rb")
        File.write("#{slot.root}/#{FOLDER}/0a/02", "code of #{slot.root}/config.ru")
        Staging::Cached::CompiledCode.new([slot]).keep
      end
      assert_equal [%w[0a/01]] * 2, restored(PLAIN, PLAIN.with(name: "yjit", jit: "yjit"))
      assert_equal [[], []], restored(PLAIN, PLAIN.with(name: "frozen", ruby_flags: %w[--enable=frozen-string-literal]))
      assert_equal [[]], restored(PLAIN, lock: "other gems")
    end

    private

    def restored(*variants, **settings)
      with_slots(*variants, **settings) do |slots|
        Staging::Cached::CompiledCode.new(slots).restore
        slots.each(&:reset).map { |slot| Dir.glob("*/*", base: "#{slot.root}/#{FOLDER}") }
      end
    end

    def with_slots(*variants, lock: "gems")
      workload = Workload.new(name: "shop", root: File.dirname(write("shop/config.ru", "")), paths: ["/"])
      launches = variants.map { |variant| Rubies::Launch.new(variant, Rubies::Interpreter.for(PLAIN), folder: scratch) }
      System::Scratch.open do |folder|
        slots = Staging::VariantFiles.new(workload, variants).make_slots(launches, folder)
        yield slots.each { |slot| slot.gems = Staging::Gems.new(versions: {"bootsnap" => "1"}, lock:) }
      end
    end
  end
end
