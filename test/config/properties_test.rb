# frozen_string_literal: true

require_relative "config_case"
require "yaml"

module Railgauge
  class ConfigPropertiesTest < ConfigCase
    WORDS = [
      "off", "no", "3.10", "010", "null", "~", "a b", "é€", "a: b", "#x", "*a", "'", "1e3", "[x]", "2024-01-02", "%"
    ].freeze
    PIECES = [
      *" \t\n\r:,-#&*!|>'\"%@{}[]?~/\\=.\0\u00A0\u2028é".chars,
      "<<: ", "---\n", "*base", "&base ", "\xFF", "\x81", "9" * 400,
      "!!null ", "\"\\0\"", "\"\\xff\"", "env.", "gc.", "name="
    ].map(&:b).freeze
    SAMPLE = <<~YAML
      x-base: &base {jit: off, env: {A: "1"}}
      rounds: {exactly: 10}
      margin: 2.5%
      primary: [time, pss]
      workloads:
        shop: {app: ./shop, paths: [/, /a], boot_timeout: 2m, shared_database: no}
      variants:
        plain: *base
        lean:
          <<: [*base]
          ruby: 3.10
          ruby_flags: -W0 -I 'a b'
          require: shop/config.ru
          gc: {heap_growth_factor: 1.1}
          server: {workers: 2}
    YAML

    def test_random_experiments_round_trip
      random = Random.new(1)
      100.times do
        expected = random_experiment(random)
        found = load_text(YAML.dump(document(expected)))
        workloads = found.workloads.map { |workload| workload.with(locations: {}) }
        variants = found.variants.map { |variant| variant.with(locations: {}) }
        assert_equal expected, found.with(workloads:, variants:)
      end
    end

    def test_a_damaged_file_loads_or_is_an_input_error
      app
      random = Random.new(2)
      refused = 600.times.count { refused? { load_text(damage(SAMPLE, random)) } }
      assert_includes 300...600, refused
    end

    def test_damaged_arguments_load_or_are_an_input_error
      random = Random.new(3)
      refused = 400.times.count do |turn|
        arguments = ["builtin:forum", "name=a,jit=off,env.A=b,gc.x=1.5,server.threads=2,ruby=3.10", "2%"]
        arguments[turn % 3] = damage(arguments[turn % 3], random)
        target, spec, margin = arguments
        refused? { Config::CommandLine.experiment(target, [spec], {"margin" => margin}) }
      end
      assert_includes 200...400, refused
    end

    private

    def refused?
      yield
      false
    rescue InputError => error
      assert error.at && error.hint && error.explanation.valid_encoding?, error.explanation
      true
    end

    def damage(text, random)
      bytes = text.b
      random.rand(1..3).times { bytes[random.rand(0..bytes.size), random.rand(0..3)] = PIECES.sample(random:) }
      bytes
    end

    def random_experiment(random)
      names = -> { WORDS.sample(random.rand(1..4), random:) }
      Experiment.new(
        name: WORDS.sample(random:),
        seed: random.rand(2**63),
        max_rounds: random.rand(2..1000),
        exact_rounds: random.rand(2).zero?,
        margin: random.rand(1000) / 1000.0,
        primary: Workload.builtin("forum").readable.sample(2, random:),
        workloads: names.call.map { |name| random_workload(name, random) },
        variants: names.call.map { |name| random_variant(name, random) }
      )
    end

    def random_workload(name, random)
      Workload.builtin("forum", name:).with(users: random.rand(1..500), warmup: random.rand(9))
    end

    def random_variant(name, random)
      Variant.new(
        name:,
        jit: [nil, *Variant::JITS].sample(random:),
        malloc: [nil, *Variant::MALLOCS].sample(random:),
        ruby: [nil, "3.10", "4"].sample(random:),
        after_boot: WORDS.sample(2, random:).join("\n"),
        env: %w[A NO y].to_h { |key| [key, WORDS.sample(random:)] },
        gc: {
          "slots" => random.rand(10**9),
          "factor" => random.rand * 10**random.rand(-9..20),
          "disabled" => random.rand(2).zero?
        },
        server: ServerSettings.new(workers: random.rand(0..64))
      )
    end

    def document(experiment)
      {
        **keys(experiment, :name, :seed, :margin, :primary),
        "rounds" => experiment.exact_rounds ? {"exactly" => experiment.max_rounds} : experiment.max_rounds,
        "workloads" => experiment.workloads.to_h { |workload| [workload.name, workload_document(workload)] },
        "variants" => experiment.variants.to_h { |variant| [variant.name, variant_document(variant)] }
      }
    end

    def workload_document(workload) = keys(workload, :builtin, :users, :warmup)

    def variant_document(variant)
      keys(variant, :jit, :malloc, :ruby, :after_boot, :env, :gc).merge("server" => keys(variant.server, :workers))
    end

    def keys(value, *fields) = value.to_h.slice(*fields).compact.transform_keys(&:to_s)
  end
end
